// Makes a change set, unless anything that it rests on has changed.
import { basename, dirname } from 'node:path';
import { Refusal } from '../../protocol/refusal';
import { causeOf } from '../host/errors';
import { ancestors } from '../store/paths';
import type { Workspace } from '../store/workspace';
import type { Change } from './changes';

export interface Commit {
  changes: readonly Change[];
  /** Files that the changes rest on, each with the saved text that was read, or undefined for no file. */
  inputs?: ReadonlyMap<string, string | undefined> | undefined;
  /** The one file whose unsaved edits the changes have taken in, or kept a copy of. */
  absorbs?: string | undefined;
  /** Called before each change. It throws to stop there. */
  beforeEach?: (() => void) | undefined;
}

function changedMeanwhile(path: string): Refusal {
  return new Refusal(
    `${basename(path)} changed while Goalpost was working, so it was left alone. Try again.`,
    'changed',
  );
}

function alreadyThere(path: string): Refusal {
  return new Refusal(`${path} already exists, and is never overwritten.`);
}

function obstacle(workspace: Workspace, change: Change): Refusal | undefined {
  const { host } = workspace;
  if (change.action === 'create') return host.statOf(change.path) && alreadyThere(change.path);
  if (change.action === 'replace') {
    return workspace.readFromDisk(change.path)?.source === change.before
      ? undefined
      : changedMeanwhile(change.path);
  }
  if (change.fileRevision !== undefined && host.fileRevisionOf(change.path) !== change.fileRevision) {
    return changedMeanwhile(change.path);
  }
  return host.statOf(change.to) && alreadyThere(change.to);
}

function apply(workspace: Workspace, change: Change): void {
  const { host } = workspace;
  if (change.action === 'create' && !host.create(change.path, change.text)) throw alreadyThere(change.path);
  if (change.action === 'replace' && !host.swap(change.path, change.before, change.text)) {
    throw changedMeanwhile(change.path);
  }
  if (change.action !== 'move') return;
  const refusal = obstacle(workspace, change);
  if (refusal) throw refusal;
  host.move(change.path, change.to);
}

/** Checks all of a change set, then makes it, then reads it back. */
export function commit(workspace: Workspace, { changes, inputs, absorbs, beforeEach }: Commit): void {
  const { host, files } = workspace;
  for (const [path, source] of changes.length > 0 ? (inputs ?? []) : []) {
    if (workspace.readFromDisk(path)?.source !== source) throw changedMeanwhile(path);
  }
  const vacated = new Set(changes.filter(({ action }) => action === 'move').map(({ path }) => path));
  for (const change of changes) {
    const isUnsaved = files.unsaved(change.path) ?? workspace.choices.unsavedCode.includes(change.path);
    if (change.path !== absorbs && isUnsaved) {
      throw unsavedIn(basename(change.path), change.path);
    }
    const refusal =
      change.action === 'create' && vacated.has(change.path) ? undefined : obstacle(workspace, change);
    if (refusal) throw refusal;
  }
  for (const change of changes) {
    beforeEach?.();
    // A watcher reports late, and misses a folder that is created together with its files.
    const touched = (change.action === 'move' ? [change.path, change.to] : [change.path]).map(
      (path) => ancestors(path).find((each) => host.statOf(dirname(each))) ?? path,
    );
    try {
      apply(workspace, change);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal(
        `Cannot write ${change.path}: ${causeOf(error)}. Nothing is lost, and running this again will finish it.`,
      );
    } finally {
      for (const path of touched) workspace.changed(path);
    }
  }
  if (absorbs !== undefined) workspace.markAbsorbed(absorbs);

  const moved = new Map(
    changes.flatMap((change) =>
      change.action === 'move' && change.fileRevision === undefined ? [[change.path, change.to]] : [],
    ),
  );
  for (const change of changes) {
    if (
      change.action !== 'move' &&
      workspace.readFromDisk(moved.get(change.path) ?? change.path)?.source !== change.text
    ) {
      throw new Refusal(
        `${basename(change.path)} was written, but another program changed it at once. Look at it before you try again.`,
      );
    }
  }
}

export function unsavedIn(name: string, path: string): Refusal {
  return new Refusal(`Unsaved changes are in the way: save or revert ${name} first.`, 'unsaved', path);
}
