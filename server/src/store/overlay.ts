import { basename, dirname, join } from 'node:path';
import type { Host } from '../host/host';
import type { JsonDocument } from '../json/document';
import { Refusal } from '../protocol/refusal';
import { ancestors, isWithin } from './paths';
import { Workspace } from './workspace';

/**
 * A workspace in which some files have other texts. With `listing`, those are all the files that there are
 * below its folder, and the code is that of its commit. Nothing can be written through it, and it knows none of the user's kept copies.
 */
export function overlayWorkspace(
  base: Workspace,
  texts: ReadonlyMap<string, JsonDocument>,
  listing?: { folder: string; paths: Iterable<string>; commit: string },
): Workspace {
  const { host } = base;
  const names = new Map<string, Set<string>>();
  for (const path of [...texts.keys(), ...(listing?.paths ?? [])])
    for (
      let child = path;
      child !== dirname(child) && !names.get(dirname(child))?.has(basename(child));
      child = dirname(child)
    )
      names.set(dirname(child), (names.get(dirname(child)) ?? new Set<string>()).add(basename(child)));
  const isLaid = (path: string): boolean => names.get(dirname(path))?.has(basename(path)) === true;
  // What lies behind a link is not in the listing, and is taken as it is now.
  const isHidden = (path: string): boolean =>
    listing !== undefined &&
    isWithin(path, listing.folder) &&
    !isLaid(path) &&
    names.has(ancestors(path).find(isLaid) ?? '');
  const refuse = (): never => {
    throw new Refusal('This view of the files cannot be written.');
  };
  const readWithRevision: Host['readWithRevision'] = (path, limit) => {
    const document = texts.get(path);
    return document
      ? { document, fileRevision: 0 }
      : isHidden(path)
        ? undefined
        : host.readWithRevision(path, limit);
  };
  const laid: Host = {
    ...host,
    readWithRevision,
    readDocument: (path, limit) =>
      isWithin(path, host.stateFolder()) ? undefined : readWithRevision(path, limit)?.document,
    statOf: (path) =>
      isHidden(path)
        ? undefined
        : (host.statOf(path) ??
          (isLaid(path) ? { isDirectory: () => names.has(path), ino: 0, mtimeMs: 0, mode: 0 } : undefined)),
    namesIn: (folder) =>
      [
        ...new Set([
          ...(names.get(folder) ?? []),
          ...host.namesIn(folder).filter((name) => !isHidden(join(folder, name))),
        ]),
      ].sort(),
    save: refuse,
    savePrivately: refuse,
    create: refuse,
    swap: refuse,
    move: refuse,
  };
  return new Workspace({
    host: laid,
    clock: base.now,
    trusted: base.trusted,
    cwd: base.cwd,
    commit: listing?.commit,
  });
}
