// Describes files by what would tell a change to them, without reading them.
import { lstatSync, readdirSync, type Stats } from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { millisecondsSinceStart } from './clock';
import { ignoreIoErrors } from './errors';

/** A file or link. There may be hundreds of thousands, so it is small. */
export type Leaf =
  | {
      kind: 'original';
      /** The folder that has it, under the same name. */
      folder: string;
      /** Differs once it has been written. */
      revision: number;
      /** In seconds: the time that a copy gets, where that is not its own. */
      modified: number | undefined;
    }
  | { kind: 'link'; target: string; revision: number }
  /** Another program writes it. */
  | { kind: 'external'; revision: number };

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

const numbers = new Float64Array(4);
const words = new Uint32Array(numbers.buffer);

/** 53 bits for four numbers. As text, or through a cryptographic hash, they would cost more than looking at the file. */
export function hashNumbers(a: number, b: number, c: number, d: number): number {
  numbers[0] = a;
  numbers[1] = b;
  numbers[2] = c;
  numbers[3] = d;
  let low = 1;
  let high = 2;
  for (const word of words) {
    low = Math.imul(low ^ word, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ word ^ low, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function leafOf(folder: string, stats: Stats, modified: number | undefined): Leaf | undefined {
  if (!stats.isFile() && !stats.isSymbolicLink()) return undefined;
  return {
    kind: 'original',
    folder,
    revision: hashNumbers(stats.ino, stats.ctimeMs, stats.size, stats.mode),
    modified,
  };
}

/** Follows no link. What cannot be read, or has just gone, is left out. */
export async function scanTree(root: string, options: ScanOptions): Promise<Scanned> {
  const { mostBytes = Infinity, modified } = options;
  const folders: { path: string; tree: FileTree }[] = [];
  let bytes = 0;

  const addTo = (tree: FileTree, folder: string, name: string): void => {
    const path = folder + sep + name;
    const stats = lstatSync(path);
    if (options.skips(path, name, stats)) return;
    const node = stats.isDirectory() ? (new Map() as FileTree) : leafOf(folder, stats, modified);
    if (node) tree.set(name, node);
    if (node instanceof Map) folders.push({ path, tree: node });
    bytes += Math.max(stats.size, BLOCK);
  };
  const addAll = (path: string, tree: FileTree): void => {
    for (const name of readdirSync(path)) {
      if (bytes <= mostBytes) ignoreIoErrors(() => addTo(tree, path, name));
    }
  };

  const above: FileTree = new Map();
  ignoreIoErrors(() => addTo(above, dirname(root), basename(root)));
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
