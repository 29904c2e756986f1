// A copy of the project, in which any version of its code can be run. Nothing here writes to the user's files,
// index, refs or environments.
import { basename, dirname, join } from 'node:path';
import type { Host, MirroredFile } from '../base/host/host';
import { ancestors } from '../base/store/paths';
import { askGit } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { EXECUTABLE, LINK, SUBMODULE, type CodeFiles } from './code-listing';
import type { Contents } from './contents';
import { IgnoredFiles, ORIGINAL } from './ignored-files';
import { modeIn } from './pinned';

export interface CopyOptions {
  top: string;
  scratch: string;
  contents: Contents;
}

async function ignoredPathsIn(workspace: Workspace, top: string): Promise<string[]> {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--ignored=matching',
    '--untracked-files=normal',
  ];
  const records = (await askGit(workspace, top, status)).split('\0');
  return records
    .filter((record) => record.startsWith('!! '))
    .map((record) => record.slice('!! '.length).replace(/\/$/, ''));
}

/** Some tests ask git where they are. This repository borrows the user's objects, and can push nowhere. */
async function cloneWithoutFiles(workspace: Workspace, top: string, root: string): Promise<void> {
  const options = [
    '--quiet',
    '--shared',
    '--no-checkout',
    '--template=',
    '--config',
    'remote.origin.pushurl=nowhere',
  ];
  await askGit(workspace, top, ['clone', ...options, '--', top, root]);
  await askGit(workspace, root, ['read-tree', 'HEAD']);
}

export class Copy {
  readonly #mirror: ReturnType<Host['mirrorIn']>;
  readonly #ignored: IgnoredFiles;

  private constructor(
    private readonly workspace: Workspace,
    private readonly options: CopyOptions,
    readonly root: string,
  ) {
    this.#mirror = workspace.host.mirrorIn(root, options.top);
    this.#ignored = new IgnoredFiles(workspace.host, options.top, root);
  }

  static async make(workspace: Workspace, options: CopyOptions): Promise<Copy> {
    const { host } = workspace;
    const { top, scratch } = options;
    const parent = join(scratch, 'copy');
    const root = join(parent, basename(top));

    // A worktree inside its repository finds packages above itself.
    const packagesAbove = ancestors(dirname(top))
      .map((above) => join(above, 'node_modules'))
      .find((path) => host.statOf(path));
    host.makeFolder(parent);
    if (packagesAbove) {
      host
        .mirrorIn(parent, dirname(top))
        .show(new Map([['node_modules', { kind: 'link', target: packagesAbove }]]));
    }

    await cloneWithoutFiles(workspace, top, root);
    return new Copy(workspace, options, root);
  }

  /**
   * The run in place may have rewritten files as they were copied, and built some that git ignores.
   * `testFiles` are those that it found tests in. One that was built must be built again.
   */
  async catchUpWithWorkTree(testFiles: readonly string[]): Promise<void> {
    const { top } = this.options;
    const listing = ignoredPathsIn(this.workspace, top);
    this.#mirror.removeOutdated();
    this.#ignored.replaceWith(await listing);
    for (const path of testFiles) this.#ignored.files.delete(path);
  }

  /** Ignored files and folders that it lacks, for their size. */
  get leftOut(): readonly string[] {
    return this.#ignored.leftOut;
  }

  async #fileFor(path: string, entry: string): Promise<MirroredFile> {
    const bytes = await this.options.contents.read(path, entry);
    if (modeIn(entry) === LINK) return this.#ignored.linkInCopy(path, bytes.toString());
    return { kind: 'content', bytes, isExecutable: modeIn(entry) === EXECUTABLE };
  }

  /** Removes what a run in the copy has left or changed. */
  undoRun(): void {
    this.#mirror.undoChanges();
  }

  /** Makes it hold this code. A submodule is always as it is now. */
  async show(code: CodeFiles): Promise<void> {
    const { contents } = this.options;
    const files = new Map(this.#ignored.files);
    const toRead: [string, string][] = [];
    for (const [path, entry] of code) {
      if (modeIn(entry) === SUBMODULE) {
        for (const [each, file] of this.#ignored.filesBelow(path, false) ?? []) files.set(each, file);
      } else if (modeIn(entry) !== LINK && contents.isOnDisk(path, entry)) {
        files.set(path, ORIGINAL);
      } else {
        toRead.push([path, entry]);
      }
    }

    await contents.load(
      toRead.filter(([path, entry]) => !contents.isOnDisk(path, entry)).map(([, entry]) => entry),
    );
    for (const [path, entry] of toRead) files.set(path, await this.#fileFor(path, entry));

    const outside = [...files.keys()].find((path) => /(?:^|[\\/])(?:\.\.|\.git)(?:$|[\\/])/i.test(path));
    if (outside !== undefined) throw new Refusal(`the task pins ${outside}, which is no file of the project`);
    this.#mirror.show(files);
  }
}
