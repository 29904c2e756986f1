import { mkdirSync, renameSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { writeFileSync } from 'atomically';
import type { JsonDocument } from '../json/document';
import { causeOf, readDocument, statOf } from './disk';
import { sameText } from './files';
import { Refusal } from '../shared/refusal';
import type { Workspace } from './workspace';

/** A change set is a list of these, ordered so that stopping after any one loses nothing. */
export type Change =
  | { action: 'create'; path: string; text: string }
  | { action: 'replace'; path: string; text: string; before: JsonDocument }
  | { action: 'move'; path: string; to: string };

/** Writes a file that is open, so that its buffer and the disk end up the same. */
export type WriteOpenFile = (path: string, text: string, writeDisk: () => void) => Promise<void>;

/** The change that turns `before`, or no file, into `text`. Empty where there is nothing to do. */
export function writing(path: string, before: JsonDocument | undefined, text: string): Change[] {
  if (!before) return [{ action: 'create', path, text }];
  if (before.unread)
    throw new Refusal(`${path} would be replaced, but it cannot be read. ${before.faults[0]?.message}`);
  return before.source === text ? [] : [{ action: 'replace', path, text, before }];
}

function refuseIfMoved({ files }: Workspace, change: Change): void {
  if (change.action === 'replace') {
    if (files.peek(change.path)?.source !== change.before.source)
      throw new Refusal(
        `${change.path} changed while Goalpost was working, so it was left alone. Try again.`,
      );
    return;
  }
  if (change.action === 'move' && files.unsaved(change.path))
    throw new Refusal(`${change.path} has unsaved changes. Save or revert it first.`);
  const target = change.action === 'move' ? change.to : change.path;
  if (statOf(target)) throw new Refusal(`${target} already exists, and is never overwritten.`);
}

async function apply(
  { files }: Workspace,
  change: Change,
  writeOpen: WriteOpenFile | undefined,
): Promise<void> {
  if (change.action === 'move') {
    mkdirSync(dirname(change.to), { recursive: true });
    renameSync(change.path, change.to);
    return;
  }
  const writeDisk = (): void => {
    if (!isAbsolute(change.path) || readDocument(change.path)?.source === change.text) return;
    // The library would make the folder too, but hide why it could not.
    mkdirSync(dirname(change.path), { recursive: true });
    writeFileSync(change.path, change.text, { timeout: 200 });
  };
  const open = files.open.get(change.path);
  if (writeOpen && open && change.action === 'replace' && sameText(open.document.text, change.before.text))
    await writeOpen(change.path, change.text, writeDisk);
  else writeDisk();
}

export async function commit(
  workspace: Workspace,
  changes: readonly Change[],
  writeOpen?: WriteOpenFile,
): Promise<void> {
  const vacated = new Set(changes.filter(({ action }) => action === 'move').map(({ path }) => path));
  for (const change of changes)
    if (change.action !== 'create' || !vacated.has(change.path)) refuseIfMoved(workspace, change);
  for (const change of changes) {
    refuseIfMoved(workspace, change);
    const touched = (change.action === 'move' ? [change.path, change.to] : [change.path]).map((path) =>
      statOf(dirname(path)) ? path : dirname(path),
    );
    try {
      await apply(workspace, change, writeOpen);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
        `Cannot write ${change.path}: ${causeOf(error)}. Nothing is lost, and running this again will finish it.`,
      );
    } finally {
      // A watcher reports late, and misses a folder that is created together with its files.
      for (const path of touched) workspace.changed(path);
    }
  }
}
