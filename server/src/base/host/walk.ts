// Finds files below a folder by pattern.
import { readdir, type Dirent } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { realPath } from './disk';
import { causeOf, isAbsence } from './errors';

export interface Walk {
  /** Each once, however many links lead to its folder. */
  files: string[];
  folders: string[];
  unlisted: { path: string; cause: string }[];
}

/** Follows links. Git's ignore rules are not applied: governors are usually ignored, and must be found. */
export async function walk(
  root: string,
  patterns: readonly string[],
  ignored: readonly string[] = [],
): Promise<Walk> {
  const { glob } = await import('tinyglobby');
  const result: Walk = { files: [], folders: [], unlisted: [] };
  const noting = (
    path: string,
    options: { withFileTypes: true },
    done: (error: Error | null, entries: Dirent[]) => void,
  ): void =>
    readdir(path, options, (error, entries) => {
      if (!error) result.folders.push(resolve(path));
      else if (!isAbsence(error)) result.unlisted.push({ path: resolve(path), cause: causeOf(error) });
      done(error, entries);
    });
  const found = await glob(patterns, {
    cwd: root,
    dot: true,
    expandDirectories: false,
    ignore: ['**/node_modules/**', '**/.git/**', ...ignored],
    fs: { readdir: noting as typeof readdir },
  });
  const folders = new Set(found.map(dirname));
  const realRoot = realPath(root);
  const chosen = new Map<string, string>();
  for (const folder of [...folders].sort()) {
    const real = realPath(resolve(root, folder));
    if (!chosen.has(real) || real === resolve(realRoot, folder)) chosen.set(real, folder);
  }
  const wanted = new Set(chosen.values());
  result.files = found
    .filter((path) => wanted.has(dirname(path)))
    .map((path) => resolve(root, path))
    .sort();
  return result;
}
