// What a copy needs of the files that git ignores. Dependencies are linked, and other small files are copied.
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import type { Host, MirroredFile } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { isWithin } from '../base/store/paths';
import { isEnvironment, RUNNERS } from './runners/all';

const CACHES = new Set(['.cache', 'coverage', ...RUNNERS.flatMap(({ caches = [] }) => caches)]);

/** Of one ignored file or folder. */
const MOST_FILES = 2000;
const MOST_BYTES = 20 * MIB;

export const ORIGINAL: MirroredFile = { kind: 'original' };

type Files = [path: string, file: MirroredFile][];

export class IgnoredFiles {
  readonly files = new Map<string, MirroredFile>();
  /** Those that were too large to copy. */
  leftOut: string[] = [];

  /** `root` is the top of the copy. */
  constructor(
    private readonly host: Host,
    private readonly top: string,
    private readonly root: string,
  ) {}

  /** A link at `path` that leads into the project leads into the copy. Any other leads where it did. */
  linkInCopy(path: string, target: string): MirroredFile {
    const destination = resolve(this.top, dirname(path), target);
    if (!isWithin(destination, this.top)) return { kind: 'link', target: destination };
    return {
      kind: 'link',
      target: isAbsolute(target) ? join(this.root, relative(this.top, destination)) : target,
    };
  }

  /** Every file at or below a path, or undefined once they pass the limit. */
  filesBelow(path: string, isLimited: boolean): Files | undefined {
    const found: Files = [];
    const pending = [path];
    let bytes = 0;
    for (const each of pending) {
      const from = join(this.top, each);
      const entry = this.host.folderEntryAt(from);
      if (entry.kind === 'link') found.push([each, this.linkInCopy(each, entry.target)]);
      if (entry.kind === 'folder') {
        pending.push(...this.#namesIn(each).filter((name) => posix.basename(name) !== '.git'));
      }
      if (entry.kind === 'file') {
        found.push([each, ORIGINAL]);
        bytes += this.host.sizeOf(from);
      }
      if (isLimited && (pending.length > MOST_FILES || bytes > MOST_BYTES)) return undefined;
    }
    return found;
  }

  #namesIn(folder: string): string[] {
    return this.host
      .namesIn(join(this.top, folder))
      .filter((name) => !CACHES.has(name))
      .map((name) => `${folder}/${name}`);
  }

  /** Package by package, so that a workspace leads into the copy and a runner's cache is the copy's own. */
  #linkPackages(folder: string): Files {
    const { host } = this;
    const realFolder = host.realPath(join(this.top, folder));
    return this.#namesIn(folder).flatMap((path): Files => {
      const name = posix.basename(path);
      if (name === '.bin' || name.startsWith('@')) return this.#linkPackages(path);

      const from = join(this.top, path);
      const { kind } = host.folderEntryAt(from);
      if (name.startsWith('.') && kind === 'file') return [[path, ORIGINAL]];

      const real = kind === 'link' ? host.realPath(from) : join(realFolder, name);
      const isWorkspace =
        isWithin(real, this.top) && !relative(this.top, real).split(sep).includes('node_modules');
      return [[path, isWorkspace ? this.linkInCopy(path, real) : { kind: 'link', target: from }]];
    });
  }

  #filesFor(path: string): Files | undefined {
    const from = join(this.top, path);
    const name = posix.basename(path);
    if (name === 'node_modules') return this.#linkPackages(path);
    if (isEnvironment(this.host, from)) return [[path, { kind: 'link', target: from }]];
    const isOtherWork = this.host.statOf(join(from, '.git')) !== undefined;
    return CACHES.has(name) || isOtherWork ? [] : this.filesBelow(path, true);
  }

  /** `paths` are the topmost that git ignores. */
  replaceWith(paths: readonly string[]): void {
    this.files.clear();
    this.leftOut = [];
    for (const path of paths) {
      const files = this.#filesFor(path);
      if (!files) this.leftOut.push(path);
      for (const [each, file] of files ?? []) this.files.set(each, file);
    }
  }
}
