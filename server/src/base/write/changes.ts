// Change sets: what an operation would write, as data.
import { basename, join } from 'node:path';
import { Refusal } from '../../protocol/refusal';
import type { JsonDocument } from '../json/document';
import { unusedName } from '../json/suggest';
import type { Workspace } from '../store/workspace';

/** A change set is a list of these, ordered so that stopping after any one loses nothing. */
export type Change =
  | { action: 'create'; path: string; text: string }
  /** `before` is the saved text that the change was planned from. */
  | { action: 'replace'; path: string; text: string; before: string }
  /** With no `stamp`, an earlier change of the set has just written the file. */
  | { action: 'move'; path: string; to: string; fileRevision: number | undefined };

/** The change that turns `before`, or no file, into `text`. Empty where there is nothing to do. */
export function planWrite(path: string, before: JsonDocument | undefined, text: string): Change[] {
  if (!before) return [{ action: 'create', path, text }];
  if (before.isUndecoded) {
    throw new Refusal(`${path} would be replaced, but it cannot be read. ${before.faults[0]?.message}`);
  }
  return before.source === text ? [] : [{ action: 'replace', path, text, before: before.source }];
}

/** Moves files into a folder, renaming any whose name is taken there. */
export function planMoves(
  { files }: Workspace,
  sources: readonly { path: string; fileRevision?: number }[],
  folder: string,
): (Change & { to: string })[] {
  // Compared without case, since the file system may ignore it.
  const taken = new Set(files.list(folder).map((name) => name.toLowerCase()));
  return sources.map(({ path, fileRevision }) => {
    const name = `${unusedName(basename(path, '.json'), (stem) => taken.has(`${stem}.json`.toLowerCase()))}.json`;
    taken.add(name.toLowerCase());
    return { action: 'move', path, fileRevision, to: join(folder, name) };
  });
}

export interface PlannedChanges {
  changes: Change[];
  warnings: string[];
}
