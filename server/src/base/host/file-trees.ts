// Describes files by what would tell a change to them, without reading them.
import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { basename, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { millisecondsSinceStart } from './clock';
import { realPath, statOf } from './disk';
import { ignoreIoErrors } from './errors';

export interface OriginalFile {
  kind: 'original';
  from: string;
  /** Differs once it has been written. */
  revision: string;
  size: number;
  mode: number;
  /** In seconds: the time that a copy gets. */
  modified: number;
}

export type Leaf =
  | OriginalFile
  | { kind: 'link'; from: string; revision: string; target: string }
  /** Another program writes it. */
  | { kind: 'external'; from: string; revision: string };

/** A folder's entries, by name. */
export type FileTree = Map<string, FileTree | Leaf>;

export interface ScanOptions {
  skips(path: string, name: string, stats: Stats): boolean;
  mostBytes?: number;
  /** For every file, in place of its own. */
  modified?: number;
}

export interface Scanned {
  /** Undefined where nothing is to be copied. */
  node: FileTree | Leaf | undefined;
  /** The room that it takes. Past the most that was allowed, the scan has stopped. */
  bytes: number;
}

/** Even an empty file has a cost. */
const BLOCK = 4096;

function leafAt(from: string, stats: Stats, modified: number | undefined): Leaf | undefined {
  if (stats.isSymbolicLink()) {
    const target = readlinkSync(from);
    const file = process.platform === 'win32' ? statOf(from) : undefined;
    // Windows lets an ordinary user link only to a folder.
    if (file?.isDirectory() === false) return leafAt(realPath(from), lstatSync(realPath(from)), modified);
    return { kind: 'link', from, revision: target, target };
  }
  if (!stats.isFile()) return undefined;

  const { ino, ctimeMs, size, mode, mtimeMs } = stats;
  const revision = [ino, ctimeMs, size].join(' ');
  return { kind: 'original', from, revision, size, mode, modified: modified ?? mtimeMs / 1000 };
}

/** Follows no link. What cannot be read, or has just gone, is left out. */
export async function scanTree(root: string, options: ScanOptions): Promise<Scanned> {
  const { mostBytes = Infinity, modified } = options;
  const folders: { path: string; tree: FileTree }[] = [];
  let bytes = 0;

  const addTo = (tree: FileTree, path: string, name: string): void => {
    const stats = lstatSync(path);
    if (options.skips(path, name, stats)) return;
    const node = stats.isDirectory() ? (new Map() as FileTree) : leafAt(path, stats, modified);
    if (node) tree.set(name, node);
    if (node instanceof Map) folders.push({ path, tree: node });
    bytes += Math.max(stats.size, BLOCK);
  };
  const addAll = (path: string, tree: FileTree): void => {
    for (const name of readdirSync(path)) {
      if (bytes <= mostBytes) ignoreIoErrors(() => addTo(tree, path + sep + name, name));
    }
  };

  const above: FileTree = new Map();
  ignoreIoErrors(() => addTo(above, root, basename(root)));
  const pause = pauser();
  for (const { path, tree } of folders) {
    if (bytes > mostBytes) break;
    ignoreIoErrors(() => addAll(path, tree));
    await pause();
  }
  return { node: above.get(basename(root)), bytes };
}

const SLICE_MS = 40;

/** Gives a function to call often during long work. Now and then it lets timers and requests in. */
export function pauser(onPause?: () => void): () => Promise<void> | undefined {
  let due = millisecondsSinceStart() + SLICE_MS;
  return () => {
    if (millisecondsSinceStart() < due) return undefined;
    due = millisecondsSinceStart() + SLICE_MS;
    onPause?.();
    return setImmediate();
  };
}
