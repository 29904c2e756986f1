// One spelling for each path, where the file system ignores letter case. It is given once, where a path enters.
// It is loaded on every tool call, so it stays light.
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const IGNORES_CASE = process.platform === 'win32' || process.platform === 'darwin';

function realPathIfAny(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}

/** As the disk spells each part that exists, with a drive's letter in upper case. Links are not followed. */
export function canonicalPath(path: string): string {
  if (!IGNORES_CASE) return path;
  const parent = dirname(path);
  if (parent === path) return path.replace(/^[a-z](?=:)/, (drive) => drive.toUpperCase());

  const name = basename(path);
  const onDisk = basename(realPathIfAny(path));
  return join(canonicalPath(parent), onDisk.toLowerCase() === name.toLowerCase() ? onDisk : name);
}
