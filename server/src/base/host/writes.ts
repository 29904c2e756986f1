// Writes to the disk. Each write is atomic: a reader sees the old file or the new one.
import stubborn from 'stubborn-fs';
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  copyFileSync,
  linkSync,
  mkdirSync,
  promises,
  readFileSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { realPath, statOf } from './disk';
import { codeOf, ignoreIoErrors } from './errors';

/** How long to go on trying, since on Windows a scanner that has a file open makes a rename fail. */
const RETRY_MS = 500;

/** One folder at a time: asked for them all at once, Node reports any failure as a folder that does not exist. */
export function makeFolder(folder: string): void {
  if (statOf(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/** Only the user can look into it. */
export function makePrivateFolder(folder: string): void {
  makeFolder(folder);
  chmodSync(folder, 0o700);
}

export function removeIfEmpty(folder: string): void {
  ignoreIoErrors(() => rmdirSync(folder));
}

export function move(from: string, to: string): void {
  makeFolder(dirname(to));
  stubborn.retry.renameSync({ timeout: RETRY_MS })(from, to);
}

const WHOLE_TREE = { recursive: true, force: true, maxRetries: 3 };

export function removeTree(path: string): void {
  rmSync(path, WHOLE_TREE);
}

export function removeTreeInBackground(path: string): Promise<void> {
  return promises.rm(path, WHOLE_TREE);
}

export function copyFile(from: string, to: string): void {
  copyFileSync(from, to);
}

export function saveProgram(path: string, text: string): void {
  withStagedCopy(path, text, { mode: 0o755 }, (temporary) => move(temporary, path));
}

export function touch(path: string): void {
  utimesSync(path, new Date(), new Date());
}

/** Hands over a complete copy of the text beside its place, under a name that no reader takes for ours. */
function withStagedCopy<T>(
  path: string,
  text: string | Buffer,
  options: { flush?: boolean; mode?: number },
  use: (temporary: string) => T,
): T {
  const temporary = join(dirname(path), `.goalpost.tmp-${randomUUID().slice(0, 8)}`);
  makeFolder(dirname(path));
  try {
    writeFileSync(temporary, text, options);
    return use(temporary);
  } finally {
    for (const name of [temporary, `${temporary}old`]) removeTree(name);
  }
}

/** For a file that only Goalpost writes. */
export function save(path: string, text: string | Buffer): void {
  withStagedCopy(path, text, {}, (temporary) => move(temporary, path));
}

/** The same, for text that may hold a secret. Only the user can read it. */
export function savePrivately(path: string, text: string): void {
  withStagedCopy(path, text, { mode: 0o600 }, (temporary) => move(temporary, path));
}

/** False where the name is taken, and on a file system that has no hard links. */
function tryLink(existing: string, name: string): boolean {
  try {
    linkSync(existing, name);
    return true;
  } catch {
    return false;
  }
}

/** Returns false, having changed nothing, if there is already such a file. */
export function create(path: string, text: string): boolean {
  return withStagedCopy(path, text, { flush: true }, (temporary) => {
    if (tryLink(temporary, path)) return true;
    if (statOf(path)) return false;
    move(temporary, path);
    return true;
  });
}

/**
 * Returns false, having changed nothing, unless the file still holds `before`. A second name for the old
 * file catches a writer that gets in between the comparison and the rename.
 */
export function swap(link: string, before: string, text: string): boolean {
  const path = realPath(link);
  const isUnchanged = (name: string): boolean =>
    statOf(name) !== undefined && readFileSync(name, 'utf8') === before;
  return withStagedCopy(path, text, { flush: true }, (temporary) => {
    const old = `${temporary}old`;
    const watched = tryLink(path, old);
    chmodSync(temporary, statOf(path)?.mode ?? 0o644);
    if (!isUnchanged(path)) return false;
    move(temporary, path);
    if (!watched || isUnchanged(old)) return true;
    move(old, path);
    return false;
  });
}
