// Keeps a copy of any text that a change is about to replace.
import { basename, dirname, join } from 'node:path';
import { isoSecond } from '../../protocol/dates';
import { Refusal } from '../../protocol/refusal';
import { causeOf } from '../host/errors';
import { sha256 } from '../json/canonical';
import type { Workspace } from '../store/workspace';

/** Text that a change is about to discard. Its name comes from its content, so keeping it twice is harmless. */
export interface Discarded {
  path: string;
  text: string;
}

function folderOfCopies({ host }: Workspace): string {
  return join(host.stateFolder(), 'discarded');
}

export function copyToKeep(workspace: Workspace, file: string, text: string): Discarded {
  const name = `${basename(dirname(file))}-${sha256(text).slice(0, 12)}-${basename(file)}`;
  return { path: join(folderOfCopies(workspace), name), text };
}

/** Returns false where this text was kept already. Its time is then moved on, so that it is listed first. */
export function keepCopy({ host }: Workspace, { path, text }: Discarded): boolean {
  const isNew = host.create(path, text);
  if (!isNew) host.touch(path);

  return isNew;
}

export function keepDiscarded(workspace: Workspace, copy: Discarded): void {
  try {
    keepCopy(workspace, copy);
  } catch (error) {
    throw new Refusal(
      `Nothing was replaced, because no copy can be kept in ${dirname(copy.path)}: ${causeOf(error)}.`,
    );
  }
}

export interface KeptCopy {
  path: string;
  /** The file that it is a copy of, with the folder that it was in. */
  of: string;
  at: string;
}

/** Newest first. */
export function listKeptCopies(workspace: Workspace): KeptCopy[] {
  const { host } = workspace;
  const copies = host.namesIn(folderOfCopies(workspace)).flatMap((name) => {
    const [, folder, file] = /^(.*?)-[0-9a-f]{12}-(.+)$/s.exec(name) ?? [];
    const path = join(folderOfCopies(workspace), name);
    return file === undefined
      ? []
      : [{ path, of: `${folder}/${file}`, time: host.statOf(path)?.mtimeMs ?? 0 }];
  });

  return copies
    .sort((a, b) => b.time - a.time)
    .map(({ path, of, time }) => ({ path, of, at: isoSecond(time) }));
}
