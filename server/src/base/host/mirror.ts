// Makes a folder hold exactly a tree of files, again and again. Only what differs is written, and never through a link.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  futimesSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  type Stats,
  symlinkSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, sep } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { realPath, statOf } from './disk';
import { codeOf } from './errors';
import { type FileTree, hashNumbers, type Leaf, pauser } from './file-trees';
import { makeFolder, removeTree } from './writes';

/** How a copy differs from its original. `path` is the copy's. */
export interface Rewriter {
  /** Differs whenever it would rewrite otherwise. */
  revision: number;
  /** Gives the same buffer where nothing changes. */
  rewriteFile(path: string, bytes: Buffer): Buffer;
  rewriteLink(path: string, target: string): string;
}

/** Only these are read and rewritten. The system copies the rest, and shares their blocks where it can. */
const MOST_REWRITTEN_BYTES = 256 * 1024;
const NOTHING: FileTree = new Map();
const OWNER_MAY_DO_ALL = 0o700;

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

export class Mirror {
  /** The stamps of the files that are as they were written. A lost or damaged one only costs a new copy. */
  stamps: Set<number>;
  /** The room that the last tree takes. */
  bytes = 0;
  /** How many files have been written. */
  written = 0;
  #known = new Set<number>();
  #lacking: [path: string, leaf: Leaf][] = [];
  readonly #pause: ReturnType<typeof pauser>;

  /** `onPause` may throw, to stop the work. */
  constructor(
    private readonly root: string,
    private readonly rewriter: Rewriter,
    stamps: Iterable<number>,
    onPause?: () => void,
  ) {
    // Each look at a file makes garbage, and V8 would let the heap grow to several times what is in use.
    setFlagsFromString('--heap-growing-percent=15');
    this.stamps = new Set(stamps);
    this.#pause = pauser(onPause);
  }

  /** `writeExternal` is given the paths of the external files that are lacking. Their folders are there. */
  async show(tree: FileTree, writeExternal?: (lacking: string[]) => Promise<void>): Promise<void> {
    this.#known = this.stamps;
    this.stamps = new Set();
    this.#lacking = [];
    this.bytes = 0;
    if (!isFolder(this.root)) removeTree(this.root);
    makeFolder(this.root);
    await this.#fill(this.root, tree, await this.#prune(this.root, tree));
    this.#known = new Set();

    await writeExternal?.(this.#lacking.map(([path]) => path));
    for (const [path, leaf] of this.#lacking) {
      this.#keep(this.#rewriteInPlace(path), leaf);
      await this.#pause();
    }
  }

  /** Names one writing of one source. Whatever then touches the copy, or changes the source, gives another. */
  #stampOf({ ino, ctimeMs, size }: Stats, { revision }: Leaf): number {
    return hashNumbers(ino, ctimeMs, size, hashNumbers(revision, this.rewriter.revision, 0, 0));
  }

  #keep(stats: Stats, leaf: Leaf, stamp = this.#stampOf(stats, leaf)): void {
    this.stamps.add(stamp);
    this.bytes += Math.max(stats.size, stats.blocks * 512);
  }

  /** Removes from a folder what is not wanted as it is. Returns the names that are left. */
  async #prune(folder: string, tree: FileTree): Promise<Set<string>> {
    // A test may have taken that away.
    const { mode } = lstatSync(folder);
    if ((mode & OWNER_MAY_DO_ALL) !== OWNER_MAY_DO_ALL) chmodSync(folder, mode | OWNER_MAY_DO_ALL);

    const left = new Set<string>();
    for (const name of readdirSync(folder)) {
      const path = folder + sep + name;
      const stats = lstatSync(path);
      const wanted = tree.get(name);
      if (stats.isDirectory() ? wanted instanceof Map : this.#keepIfAsWritten(stats, wanted)) {
        left.add(name);
      } else if (stats.isDirectory()) {
        await this.#prune(path, NOTHING);
        rmdirSync(path);
      } else {
        unlinkSync(path);
        await this.#pause();
      }
    }
    await this.#pause();
    return left;
  }

  #keepIfAsWritten(stats: Stats, wanted: FileTree | Leaf | undefined): boolean {
    if (wanted === undefined || wanted instanceof Map) return false;
    const stamp = this.#stampOf(stats, wanted);
    if (this.#known.has(stamp)) this.#keep(stats, wanted, stamp);
    return this.#known.has(stamp);
  }

  async #fill(folder: string, tree: FileTree, present: ReadonlySet<string>): Promise<void> {
    for (const [name, node] of tree) {
      const path = folder + sep + name;
      if (node instanceof Map) {
        const isPresent = present.has(name);
        // Where letter case is ignored, two names may be one folder.
        if (!isPresent && !isFolder(path)) mkdirSync(path);
        await this.#fill(path, node, isPresent ? await this.#prune(path, node) : new Set());
      } else if (!present.has(name)) {
        this.#write(path, node);
        await this.#pause();
      }
    }
  }

  #write(path: string, leaf: Leaf): void {
    this.written++;
    if (leaf.kind === 'external') return void this.#lacking.push([path, leaf]);
    if (leaf.kind === 'link') return this.#keep(makeLink(path, leaf.target), leaf);
    try {
      this.#keep(this.#copy(path, leaf.folder + sep + basename(path), leaf.modified), leaf);
    } catch (error) {
      // The user's file has gone, or is not theirs to read.
      if (!['ENOENT', 'EACCES'].includes(codeOf(error)) || !isFolder(dirname(path))) throw error;
    }
  }

  #copy(path: string, from: string, time: number | undefined): Stats {
    const original = lstatSync(from);
    if (original.isSymbolicLink()) {
      // Windows lets an ordinary user link only to a folder.
      if (process.platform === 'win32' && statOf(from)?.isDirectory() === false) {
        return this.#copy(path, realPath(from), time);
      }
      return makeLink(path, this.rewriter.rewriteLink(path, readlinkSync(from)));
    }

    const modified = time ?? original.mtimeMs / 1000;
    if (original.size > MOST_REWRITTEN_BYTES) return copyAsItIs(path, from, modified);
    const bytes = this.rewriter.rewriteFile(path, readFileSync(from));
    const descriptor = openSync(path, 'wx', original.mode);
    try {
      writeFileSync(descriptor, bytes);
      futimesSync(descriptor, modified, modified);
      return fstatSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  #rewriteInPlace(path: string): Stats {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) {
      const target = this.rewriter.rewriteLink(path, readlinkSync(path));
      unlinkSync(path);
      return makeLink(path, target);
    }
    if (stats.size > MOST_REWRITTEN_BYTES) return stats;

    const bytes = readFileSync(path);
    const rewritten = this.rewriter.rewriteFile(path, bytes);
    if (rewritten === bytes) return stats;
    writeFileSync(path, rewritten);
    return lstatSync(path);
  }
}

function makeLink(path: string, target: string): Stats {
  symlinkSync(target, path, 'junction');
  return lstatSync(path);
}

function copyAsItIs(path: string, from: string, modified: number): Stats {
  copyFileSync(from, path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  utimesSync(path, modified, modified);
  return lstatSync(path);
}

export function mirrorIn(...args: ConstructorParameters<typeof Mirror>): Mirror {
  return new Mirror(...args);
}

/** Unlike a plain removal, it gets past folders that were made read-only, and does not stall the process. */
export async function removeMirror(root: string): Promise<void> {
  const asItIs: Rewriter = {
    revision: 0,
    rewriteFile: (_path, bytes) => bytes,
    rewriteLink: (_path, target) => target,
  };
  if (isFolder(root)) await new Mirror(root, asItIs, []).show(NOTHING);
  removeTree(root);
}
