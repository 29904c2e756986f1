// Makes a folder hold exactly some files, again and again. Only what differs from the last time is written,
// and nothing is ever written through a link.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, posix, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { revisionFrom, statOf } from './disk';
import { ignoreIoErrors } from './errors';
import { removeTree } from './writes';

export type MirroredFile =
  /** The file that the original folder has at the same path. */
  | { kind: 'original' }
  | { kind: 'content'; bytes: Buffer; isExecutable: boolean }
  | { kind: 'link'; target: string };

/** Windows lets an ordinary user link only to a folder, as a junction. A file that it will not link is copied. */
function makeLink(target: string, path: string): void {
  if (process.platform !== 'win32') return symlinkSync(target, path);

  const destination = resolve(dirname(path), target);
  if (statOf(destination)?.isDirectory() === false) copyFileSync(destination, path);
  else symlinkSync(destination, path, 'junction');
}

function writeMirrored(path: string, file: MirroredFile, original: string): void {
  if (file.kind === 'original') {
    return copyFileSync(original, path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }
  if (file.kind === 'link') return makeLink(file.target, path);
  writeFileSync(path, file.bytes, { flag: 'wx', mode: file.isExecutable ? 0o755 : 0o644 });
}

/** Differs once anything has written the file, or changed its mode. */
function changeMarkOf(path: string): number {
  return revisionFrom(lstatSync(path, { throwIfNoEntry: false }));
}

/** For a path that is already normal. `join` would take as long as looking at the file. */
function below(folder: string, path: string): string {
  return `${folder}${sep}${path}`;
}

interface Written {
  file: MirroredFile;
  mark: number;
  /** The original's, just before it was copied. */
  originalMark: number | undefined;
}

/** Paths are from its root, with forward slashes. A `.git` at the root is left alone. */
export class Mirror {
  #written = new Map<string, Written>();
  /** The real folders in it. */
  #folders = new Set(['.']);

  constructor(
    private readonly root: string,
    private readonly original: string,
  ) {}

  /** It trusts its own record, so if anything else has run in the folder, `undoChanges` comes first. */
  show(files: ReadonlyMap<string, MirroredFile>): void {
    this.#written.forEach(({ file }, path) => {
      if (!isDeepStrictEqual(file, files.get(path))) this.#remove(path);
    });
    files.forEach((file, path) => {
      if (!this.#written.has(path)) this.#write(path, file);
    });
  }

  /** Removes whatever something else has added or changed. */
  undoChanges(): void {
    const written = this.#written;
    this.#written = new Map();
    this.#folders = new Set(['.']);
    this.#keepUnchanged('.', written);
  }

  /** Removes each copy whose original has been written since, and so may have been caught half done. */
  removeOutdated(): void {
    this.#written.forEach(({ file, originalMark }, path) => {
      if (file.kind !== 'original') return;
      if (originalMark !== changeMarkOf(below(this.original, path))) this.#remove(path);
    });
  }

  #write(path: string, file: MirroredFile): void {
    const place = below(this.root, path);
    const original = below(this.original, path);
    const originalMark = file.kind === 'original' ? changeMarkOf(original) : undefined;
    this.#makeFolder(posix.dirname(path));
    writeMirrored(place, file, original);
    this.#written.set(path, { file, mark: changeMarkOf(place), originalMark });
  }

  #remove(path: string): void {
    removeTree(below(this.root, path));
    this.#written.delete(path);
    ignoreIoErrors(() => this.#removeEmptyFolder(posix.dirname(path)));
  }

  /** Returns whether anything is left in the folder. */
  #keepUnchanged(folder: string, written: ReadonlyMap<string, Written>): boolean {
    let hasAny = false;
    for (const entry of readdirSync(below(this.root, folder), { withFileTypes: true })) {
      const path = folder === '.' ? entry.name : `${folder}/${entry.name}`;
      if (path === '.git') continue;

      const place = below(this.root, path);
      const last = entry.isDirectory() ? undefined : written.get(path);
      const isUnchanged = last !== undefined && last.mark === changeMarkOf(place);
      if (isUnchanged) this.#written.set(path, last);
      else if (entry.isDirectory() && this.#keepUnchanged(path, written)) this.#folders.add(path);
      else removeTree(place);
      hasAny ||= isUnchanged || this.#folders.has(path);
    }
    return hasAny;
  }

  /** Fails where a link or a file is in the way. */
  #makeFolder(folder: string): void {
    if (this.#folders.has(folder)) return;
    this.#makeFolder(posix.dirname(folder));
    mkdirSync(below(this.root, folder));
    this.#folders.add(folder);
  }

  /** Goes on upwards, and fails at the first that holds something. */
  #removeEmptyFolder(folder: string): void {
    if (folder === '.') return;
    rmdirSync(below(this.root, folder));
    this.#folders.delete(folder);
    this.#removeEmptyFolder(posix.dirname(folder));
  }
}

export function mirrorIn(root: string, original: string): Mirror {
  return new Mirror(root, original);
}
