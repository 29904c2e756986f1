// A copy of the project and its dependencies, in which any version of its code can be run. Nothing in it leads back to
// the user's files, environments or repository, and nothing that one run leaves there is seen by the next.
import { join, resolve, sep } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import type { FileTree, Host, Mirror } from '../../base/host/host';
import { sha256 } from '../../base/json/canonical';
import { isWithin } from '../../base/store/paths';
import type { RunControls } from '../../protocol/operations';
import { Refusal } from '../../protocol/refusal';
import { count } from '../../protocol/text';
import { type CodeFiles, isUnlistedRepository, repositoriesIn, SUBMODULE } from '../code-listing';
import { Contents } from '../contents';
import type { PreparedRunner } from '../runners/runner';
import { isStillKept, noteUse } from './cache';
import { Checkout } from './checkout';
import { type IgnoredPaths, scanDependencies, scanOthers } from './ignored-files';
import { addToTree, numberOfHex, overlayTrees, Relocation, segmentsOf } from './relocation';

const STAMPS = 'stamps';
/** A path that would leave the copy, or reach into its repository. */
const LEADS_OUT = /(?:^|[\\/])(?:\.\.|\.git|\.|)(?:$|[\\/])/i;

export interface CopyOptions extends RunControls {
  contents: Contents;
  /** Where it is kept. */
  folder: string;
  scratch: string;
  ignored: IgnoredPaths;
  /** Ignored paths that must not come along. */
  leftOut: readonly string[];
  /** When the tests began to run in place. What they have written since is no part of the project. */
  since: number;
  runners: readonly PreparedRunner[];
}

export class Copy {
  readonly relocation: Relocation;
  /** Ignored files and folders that it lacks, for their size. */
  tooLarge: readonly string[] = [];
  readonly #top: string;
  readonly #host: Host;
  readonly #mirror: Mirror;
  /** By the prefix of their paths, the innermost first. */
  readonly #checkouts = new Map<string, Checkout>();
  readonly #dependencies: string[];
  #installed: FileTree = new Map();
  #ignored: FileTree = new Map();

  constructor(private readonly options: CopyOptions) {
    const { contents, folder, ignored, runners, scratch, signal } = options;
    const { host } = contents.workspace;
    this.#host = host;
    this.#top = host.realPath(contents.top);

    // A folder of dependencies may be a link, or lie outside the project.
    const inside = ignored.dependencies.map((path) => join(this.#top, path));
    const known = [...inside, ...runners.flatMap(({ installedOutside = [] }) => installedOutside)];
    this.#dependencies = [...new Set([...known.map(host.realPath), ...known.filter(host.isLink)])];
    const outside = [...known, ...this.#dependencies].filter((path) => !isWithin(path, this.#top));
    const folders = [this.#top, contents.top, ...outside].map((path) => [path, host.realPath(path)] as const);
    this.relocation = new Relocation(join(folder, 'fs'), new Map(folders));
    this.#mirror = host.mirrorIn(join(folder, 'fs'), this.relocation, this.#readStamps(), () =>
      this.#pause(),
    );

    for (const [at, prefix] of repositoriesIn(contents.now).reverse().entries()) {
      this.#checkouts.set(
        prefix,
        new Checkout({ contents, prefix, signal, scratch: join(scratch, `git-${at}`) }),
      );
    }
  }

  /** The top of the project, in the copy. */
  get root(): string {
    return this.relocation.pathOf(this.#top);
  }

  #readStamps(): Float64Array {
    const path = join(this.options.folder, STAMPS);
    const bytes = this.#host.folderEntryAt(path).kind === 'file' ? this.#host.readBytes(path) : [];
    const stamps = new Float64Array(Math.ceil(bytes.length / Float64Array.BYTES_PER_ELEMENT));
    new Uint8Array(stamps.buffer).set(bytes);
    return stamps;
  }

  #pause(): void {
    const { signal, onProgress } = this.options;
    if (signal?.aborted) throw new Refusal('it was cancelled');
    onProgress?.(`Copying the project, ${count(this.#mirror.written, 'file')} so far`, 0, 1);
  }

  /** What the run in place made is always left out. With `isCold`, so is what it changed. */
  async #scanIgnored(isCold: boolean): Promise<FileTree> {
    const { contents, ignored, leftOut, since } = this.options;
    const unwanted = new Set(leftOut.map((path) => join(this.#top, path)));
    // Another repository within the project is no part of its code, and is taken as it is.
    const nested = [...contents.now].filter(([, entry]) => isUnlistedRepository(entry)).map(([path]) => path);
    const { tree, tooLarge } = await scanOthers(
      contents.workspace,
      this.#top,
      [...ignored.others, ...nested],
      (path, times) =>
        unwanted.has(path) || (isCold && times.isFile() ? times.ctimeMs : times.birthtimeMs) > since,
    );
    this.tooLarge = tooLarge;
    return overlayTrees(tree, this.#installed);
  }

  async #scan(): Promise<void> {
    this.#installed = await scanDependencies(this.#host, this.#dependencies);
    for (const target of this.options.runners.flatMap(({ sharedStores = [] }) => sharedStores)) {
      addToTree(this.#installed, segmentsOf(target), {
        kind: 'link',
        target,
        revision: numberOfHex(sha256(target)),
      });
    }
    this.#ignored = await this.#scanIgnored(false);
  }

  async open(): Promise<void> {
    const { folder } = this.options;
    if (this.#host.folderEntryAt(folder).kind !== 'folder' || !isStillKept(this.#host, folder)) {
      await this.#host.removeMirror(folder);
    }
    noteUse(this.#host, folder, this.#top, 0);
    await allOrFirstError([
      ...[...this.#checkouts.values()].map((checkout) => checkout.open()),
      this.#scan(),
    ]);
  }

  /** Sorts paths by the repository that has them, and takes that one's prefix off. */
  #byRepository<T>(files: Iterable<readonly [string, T]>): Map<string, [string, T][]> {
    const prefixes = [...this.#checkouts.keys()];
    const sorted = new Map(prefixes.map((prefix) => [prefix, [] as [string, T][]]));
    for (const [path, value] of files) {
      const prefix = prefixes.find((each) => path.startsWith(each)) ?? '';
      sorted.get(prefix)?.push([path.slice(prefix.length), value]);
    }
    return sorted;
  }

  async #stage(code: CodeFiles): Promise<FileTree> {
    const outside = [...code.keys()].find((path) => LEADS_OUT.test(path));
    if (outside !== undefined) throw new Refusal(`the task pins ${outside}, which is no file of the project`);

    const files = this.#byRepository(code);
    let staged: FileTree = new Map();
    for (const [prefix, checkout] of this.#checkouts) {
      const own = files.get(prefix)?.filter(([, entry]) => !entry.startsWith(SUBMODULE)) ?? [];
      if (prefix !== '' && own.length === 0) continue;
      const folder = resolve(this.#top, prefix);
      const tree: FileTree = new Map();
      addToTree(tree, segmentsOf(folder), await checkout.stage(own));
      staged = overlayTrees(tree, staged);
    }
    return staged;
  }

  async #checkOut(lacking: readonly string[]): Promise<void> {
    const { root } = this;
    const paths = lacking.map((path) => [path.slice(root.length + 1).replaceAll(sep, '/'), true] as const);
    for (const [prefix, files] of this.#byRepository(paths)) {
      await this.#checkouts.get(prefix)?.write(
        resolve(this.root, prefix),
        files.map(([path]) => path),
      );
    }
  }

  /** Makes it hold this code, and nothing that an earlier run has left. */
  async show(code: CodeFiles, isCold: boolean): Promise<void> {
    const ignored = isCold ? await this.#scanIgnored(true) : this.#ignored;
    const tree = overlayTrees(ignored, await this.#stage(code));
    await this.#mirror.show(tree, (lacking) => this.#checkOut(lacking));
  }

  /** A test that failed because the cache was cleared under it must not count. */
  requireIntact(): void {
    if (!isStillKept(this.#host, this.options.folder)) {
      throw new Refusal('the copy was deleted while the tests ran. Run this again');
    }
  }

  /** Leaves it ready for the next decision. */
  close(): void {
    const { folder } = this.options;
    ignoreIoErrors(() => {
      this.requireIntact();
      this.#host.removeTree(join(folder, STAMPS));
      this.#host.save(join(folder, STAMPS), Buffer.from(Float64Array.from(this.#mirror.stamps).buffer));
      noteUse(this.#host, folder, this.#top, this.#mirror.bytes);
    });
  }
}

/** They share a scratch folder, so a failure of one waits for the others. */
async function allOrFirstError(jobs: readonly Promise<void>[]): Promise<void> {
  await Promise.allSettled(jobs);
  await Promise.all(jobs);
}
