// What a copy needs of the files that git ignores. Dependencies are copied whole. The rest share one budget.
import { basename, dirname, join, posix } from 'node:path';
import type { FileTree, Host, Leaf } from '../../base/host/host';
import { MIB } from '../../base/json/limits';
import { askGit, isLinkedWorktree } from '../../base/store/repository';
import { Workspace } from '../../base/store/workspace';
import { isEnvironment, RUNNERS } from '../runners/all';
import { addToTree, segmentsOf } from './relocation';

/** The names of what a run keeps for the next. A copy does without them. */
const CACHES = new Set(['.cache', 'coverage', ...RUNNERS.flatMap(({ caches = [] }) => caches)]);
const MOST_BYTES = 64 * MIB;
/** Older than any source, so that a build tool takes no output of today's code for the old code's. */
const LONG_AGO_SECONDS = Date.UTC(2001, 0) / 1000;

/** The topmost paths that git ignores, from the top of the work tree. */
export interface IgnoredPaths {
  dependencies: string[];
  others: string[];
}

export interface IgnoredFiles {
  /** From the root of the file system. */
  tree: FileTree;
  tooLarge: string[];
}

/** `repositories` are the work tree and its submodules, as prefixes of paths. */
export async function listIgnored(
  workspace: Workspace,
  top: string,
  repositories: readonly string[],
): Promise<IgnoredPaths> {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--ignored=matching',
    '--untracked-files=normal',
  ];
  const dependencies = new Set<string>();
  const others: string[] = [];
  const areDependencies = (path: string): boolean =>
    RUNNERS.some(({ installedIn }) => installedIn?.test(path)) ||
    isEnvironment(workspace.host, join(top, path));

  for (const prefix of repositories) {
    const records = (await askGit(workspace, join(top, prefix), status)).split('\0');
    for (const record of records.filter((each) => each.startsWith('!! '))) {
      const path = prefix + record.slice('!! '.length).replace(/\/$/, '');
      // A folder that ignores itself, as uv's environment does, is listed entry by entry.
      const folder = posix.dirname(path);
      if (path.split('/').some((name) => CACHES.has(name))) continue;
      if (folder !== '.' && isEnvironment(workspace.host, join(top, folder))) dependencies.add(folder);
      else if (areDependencies(path)) dependencies.add(path);
      else others.push(path);
    }
  }
  return { dependencies: [...dependencies], others };
}

/** Those that were not there before, but for a machine's own settings. No clone would have them. */
export function addedSince(before: readonly string[] | undefined, { others }: IgnoredPaths): string[] {
  const known = new Set(before ?? others);
  return others.filter((path) => !known.has(path) && !posix.basename(path).startsWith('.env'));
}

/** `folders` are real paths. */
export async function scanDependencies(host: Host, folders: readonly string[]): Promise<FileTree> {
  // Only at the top is such a name a cache. Further down it may be a package.
  const skips = (path: string, name: string): boolean =>
    name === '.git' ||
    (name.startsWith('.') && CACHES.has(name) && basename(dirname(path)) === 'node_modules');
  const tree: FileTree = new Map();
  for (const folder of folders) {
    const { node } = await host.scanTree(folder, { skips });
    if (node) addToTree(tree, segmentsOf(folder), node);
  }
  return tree;
}

/** The smallest first, and each whole or not at all. `isLeftOut` is asked of each file and folder. */
export async function scanOthers(
  workspace: Workspace,
  top: string,
  paths: readonly string[],
  isLeftOut: (path: string, times: { birthtimeMs: number; ctimeMs: number; isFile(): boolean }) => boolean,
): Promise<IgnoredFiles> {
  const found: { path: string; node: FileTree | Leaf | undefined; bytes: number }[] = [];
  for (const path of paths) {
    const scanned = await workspace.host.scanTree(join(top, path), {
      mostBytes: MOST_BYTES,
      modified: LONG_AGO_SECONDS,
      skips: (each, name, stats) =>
        name === '.git' ||
        CACHES.has(name) ||
        isLeftOut(each, stats) ||
        (stats.isDirectory() && isLinkedWorktree(workspace, each)),
    });
    found.push({ path, bytes: scanned.bytes, node: scanned.bytes > MOST_BYTES ? undefined : scanned.node });
  }

  const files: IgnoredFiles = { tree: new Map(), tooLarge: [] };
  let total = 0;
  for (const { path, node, bytes } of found.sort((a, b) => a.bytes - b.bytes)) {
    total += bytes;
    if (total > MOST_BYTES) files.tooLarge.push(path);
    else if (node) addToTree(files.tree, segmentsOf(join(top, path)), node);
  }
  return files;
}
