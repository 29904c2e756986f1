// Makes a folder hold exactly some files, again and again. Only what differs from the last time is written,
// and nothing is ever written through a link.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { statOf } from './disk';
import { removeTree } from './writes';

export type MirroredFile =
  | { kind: 'copy'; from: string }
  | { kind: 'content'; bytes: Buffer; isExecutable: boolean }
  | { kind: 'link'; target: string };

/** Windows lets an ordinary user link only to a folder, as a junction. A file that it will not link is copied. */
function makeLink(target: string, path: string): void {
  if (process.platform !== 'win32') return symlinkSync(target, path);

  const destination = resolve(dirname(path), target);
  if (statOf(destination)?.isDirectory() === false) copyFileSync(destination, path);
  else symlinkSync(destination, path, 'junction');
}

function writeMirrored(path: string, file: MirroredFile): void {
  if (file.kind === 'copy') {
    return copyFileSync(file.from, path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }
  if (file.kind === 'link') return makeLink(file.target, path);
  writeFileSync(path, file.bytes, { flag: 'wx', mode: file.isExecutable ? 0o755 : 0o644 });
}

/** Differs once anything has written the file, or changed its mode. */
function changeMarkOf(path: string): number {
  return lstatSync(path).ctimeMs;
}

class Mirror {
  #written = new Map<string, { file: MirroredFile; mark: number }>();
  /** The real folders in it, as paths from its root. */
  #folders = new Set<string>();

  constructor(private readonly root: string) {}

  /** `files` is by path from the root, with forward slashes. A `.git` at the root is left alone. */
  show(files: ReadonlyMap<string, MirroredFile>): void {
    const written = this.#written;
    this.#written = new Map();
    this.#folders = new Set(['.']);
    this.#keepOnly('.', (path) => {
      const last = written.get(path);
      const isSame = last !== undefined && isDeepStrictEqual(last.file, files.get(path));
      return isSame && last.mark === changeMarkOf(join(this.root, path)) ? last : undefined;
    });

    for (const [path, file] of files) {
      if (this.#written.has(path)) continue;
      this.#makeFolder(posix.dirname(path));
      writeMirrored(join(this.root, path), file);
      this.#written.set(path, { file, mark: changeMarkOf(join(this.root, path)) });
    }
  }

  /** Returns whether anything is left in the folder. */
  #keepOnly(
    folder: string,
    keptAs: (path: string) => { file: MirroredFile; mark: number } | undefined,
  ): boolean {
    let hasAny = false;
    for (const entry of readdirSync(join(this.root, folder), { withFileTypes: true })) {
      const path = folder === '.' ? entry.name : `${folder}/${entry.name}`;
      if (path === '.git') continue;

      const kept = entry.isDirectory() ? undefined : keptAs(path);
      if (kept) this.#written.set(path, kept);
      else if (entry.isDirectory() && this.#keepOnly(path, keptAs)) this.#folders.add(path);
      else removeTree(join(this.root, path));
      hasAny ||= kept !== undefined || this.#folders.has(path);
    }
    return hasAny;
  }

  /** Fails where a link or a file is in the way. */
  #makeFolder(folder: string): void {
    if (this.#folders.has(folder)) return;
    this.#makeFolder(posix.dirname(folder));
    mkdirSync(join(this.root, folder));
    this.#folders.add(folder);
  }
}

export function mirrorIn(root: string): Pick<Mirror, 'show'> {
  return new Mirror(root);
}
