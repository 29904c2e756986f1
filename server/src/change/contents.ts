// The content of a file as some version of the code has it: from the work tree, from git, or from what is pinned.
import { join } from 'node:path';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { type CodeFiles, differingNames, SUBMODULE } from './code-listing';
import { blendFiles, isManifest } from './mixed-files';
import {
  blobIdOf,
  idIn,
  modeIn,
  readFromRepositories,
  readFromWorkTree,
  readPinned,
  withContent,
  withPins,
} from './pinned';
import type { PinnedFiles } from './pinned-tests';

export interface TestFiles {
  isTestFile: (path: string) => boolean;
  /** It is source, and the runner finds tests in it. */
  hasTestsWithin?: (path: string) => boolean;
}

export class Contents {
  readonly #byId = new Map<string, Buffer>();

  constructor(
    readonly workspace: Workspace,
    readonly top: string,
    /** The work tree. */
    readonly now: CodeFiles,
    /** The folder of the task whose pinned files it may read. */
    private readonly task?: string,
    /** The one file that is asked about, where listing the rest would be slow. */
    readonly only?: string,
  ) {}

  /** A sparse checkout has files that are not. */
  isOnDisk(path: string, entry: string): boolean {
    return (
      this.now.get(path) === entry && this.workspace.host.folderEntryAt(join(this.top, path)).kind !== 'none'
    );
  }

  /** Asks git for all of them at once. Returns the ids that are nowhere. */
  async #find(files: readonly [path: string, entry: string][]): Promise<string[]> {
    const { workspace, top, task } = this;
    const wanted = files.filter(([, entry]) => !this.#byId.has(idIn(entry)));
    const fromGit = await readFromRepositories(workspace, top, wanted);
    const ids = [...new Set(wanted.map(([, entry]) => idIn(entry)))];
    for (const id of ids) {
      const bytes =
        fromGit.get(id) ?? (task === undefined ? undefined : readPinned({ workspace, top, task }, id));
      if (bytes) this.#byId.set(id, bytes);
    }
    return ids.filter((id) => !this.#byId.has(id));
  }

  async load(files: readonly [path: string, entry: string][]): Promise<void> {
    const [id] = await this.#find(files.filter(([path, entry]) => !this.isOnDisk(path, entry)));
    if (id !== undefined) {
      throw new Refusal(`the task's pinned/${id}.json is missing or damaged. Restore it from git`);
    }
  }

  /** The paths whose pinned content cannot be had. */
  async lacking(pins: PinnedFiles): Promise<string[]> {
    const wanted = withContent(pins).filter(([path, entry]) => !this.isOnDisk(path, entry));
    const lost = new Set(await this.#find(wanted));
    return wanted.filter(([, entry]) => lost.has(idIn(entry))).map(([path]) => path);
  }

  async read(path: string, entry: string): Promise<Buffer> {
    if (this.isOnDisk(path, entry)) return readFromWorkTree(this.workspace.host, this.top, path);
    await this.load([[path, entry]]);
    return this.#byId.get(idIn(entry)) ?? Buffer.alloc(0);
  }

  /** Empty where that code has no such file. */
  async textIn(code: CodeFiles, path: string): Promise<string> {
    const entry = code.get(path);
    return entry === undefined || modeIn(entry) === SUBMODULE
      ? ''
      : (await this.read(path, entry)).toString();
  }

  /** Gives new content an entry, with the mode of `like`. */
  add(bytes: Buffer, like: string): string {
    const id = blobIdOf(bytes, idIn(like));
    this.#byId.set(id, bytes);
    return `${modeIn(like)} ${id}`;
  }

  /** One version's code with another's test files. */
  async combine(
    code: CodeFiles,
    tests: CodeFiles,
    { isTestFile, hasTestsWithin }: TestFiles,
  ): Promise<CodeFiles> {
    const pins: PinnedFiles = {};
    for (const path of differingNames(code, tests).filter(
      (each) => isTestFile(each) || hasTestsWithin?.(each),
    )) {
      const isWhole = isTestFile(path) && !isManifest(path);
      // The tests within a source file have gone with it.
      if (!isTestFile(path) && !code.has(path)) continue;
      pins[path] =
        (isWhole ? tests.get(path) : await this.#blend(path, code.get(path), tests.get(path))) ?? null;
    }
    return withPins(code, pins);
  }

  async #blend(
    path: string,
    code: string | undefined,
    tests: string | undefined,
  ): Promise<string | undefined> {
    if (code === undefined) return undefined;
    const ofTests = tests === undefined ? undefined : await this.read(path, tests);
    const blend = await blendFiles(path, await this.read(path, code), ofTests);
    if (blend === 'code') return code;
    return blend === 'tests' ? tests : this.add(blend, code);
  }
}
