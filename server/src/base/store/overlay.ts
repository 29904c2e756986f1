// A read-only view of a workspace with other texts, for the past and for a merge.
import { basename, dirname, join } from 'node:path';
import { Refusal } from '../../protocol/refusal';
import type { Host } from '../host/host';
import type { JsonDocument } from '../json/document';
import { ancestors, isWithin } from './paths';
import { Workspace } from './workspace';

/** All the files that there were below a folder at a commit. */
interface Listing {
  folder: string;
  paths: Iterable<string>;
  commit?: string;
}

/** For each folder above any of the paths, the names in it that lead to them. */
function namesByFolder(paths: Iterable<string>): Map<string, Set<string>> {
  const names = new Map<string, Set<string>>();
  for (const path of paths) {
    for (let child = path; child !== dirname(child); child = dirname(child)) {
      const siblings = names.get(dirname(child)) ?? new Set<string>();
      if (siblings.has(basename(child))) break;
      names.set(dirname(child), siblings.add(basename(child)));
    }
  }
  return names;
}

function refuseWrite(): never {
  throw new Refusal('This view of the files cannot be written.');
}

function overlayHost(
  host: Host,
  texts: ReadonlyMap<string, JsonDocument>,
  listing: Listing | undefined,
): Host {
  const names = namesByFolder([...texts.keys(), ...(listing?.paths ?? [])]);
  const isListed = (path: string): boolean => names.get(dirname(path))?.has(basename(path)) === true;
  const isHidden = (path: string): boolean => {
    if (!listing || !isWithin(path, listing.folder) || isListed(path)) return false;
    // What lies behind a link is not in the listing, and is taken as it is now.
    return names.has(ancestors(path).find(isListed) ?? '');
  };

  const readWithRevision: Host['readWithRevision'] = (path, limit) => {
    const document = texts.get(path);
    if (document) return { document, fileRevision: 0 };
    return isHidden(path) ? undefined : host.readWithRevision(path, limit);
  };
  const statOf: Host['statOf'] = (path) => {
    if (isHidden(path)) return undefined;
    const standIn = { isDirectory: () => names.has(path), ino: 0, mtimeMs: 0, mode: 0 };
    return host.statOf(path) ?? (isListed(path) ? standIn : undefined);
  };
  const namesIn: Host['namesIn'] = (folder) => {
    const onDisk = host.namesIn(folder).filter((name) => !isHidden(join(folder, name)));
    return [...new Set([...(names.get(folder) ?? []), ...onDisk])].sort();
  };

  return {
    ...host,
    readWithRevision,
    readDocument: (path, limit) =>
      isWithin(path, host.stateFolder()) ? undefined : readWithRevision(path, limit)?.document,
    statOf,
    namesIn,
    save: refuseWrite,
    savePrivately: refuseWrite,
    create: refuseWrite,
    swap: refuseWrite,
    move: refuseWrite,
  };
}

/** It knows nothing that is in the user's folder. With `listing`, its code is that of the listing's commit. */
export function overlayWorkspace(
  base: Workspace,
  texts: ReadonlyMap<string, JsonDocument>,
  listing?: Listing,
): Workspace {
  const host = overlayHost(base.host, texts, listing);
  const view = new Workspace({
    host,
    clock: base.now,
    trusted: base.trusted,
    cwd: base.cwd,
    commit: listing?.commit,
  });
  view.agent = base.agent;
  view.hasPersonAtTerminal = () => base.live || base.hasPersonAtTerminal();
  return view;
}
