// A suite, ready to run in the work tree or in a copy.
import { join, relative } from 'node:path';
import { causeOf, codeOf } from '../base/host/errors';
import { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { type CodeFiles, differingNames, repositoriesIn, UnreadableCode } from './code-listing';
import { Contents } from './contents';
import { type TestLock, withTestLock } from './copy/cache';
import { Copy } from './copy/copy';
import { addedSince, type IgnoredPaths, listIgnored } from './copy/ignored-files';
import { RUNNERS } from './runners/all';
import type { PreparedRunner } from './runners/runner';
import { Secrets } from './secrets';
import { FIND_ROOM, isDiskFull, Suite, type SuiteOptions } from './suite';
import { TestResults } from './test-results';

export interface RunsOptions extends Omit<SuiteOptions, 'scratch' | 'variable'> {
  contents: Contents;
  /** Where the command runs. */
  folder: string;
  /** What git ignored when a task began, where that is known. */
  ignoredAtStart?: readonly string[] | undefined;
}

export class Runs {
  readonly contents: Contents;
  readonly secrets: Secrets;
  readonly #suite: Suite;
  readonly #runners: PreparedRunner[];
  readonly #began: number;
  /** The first results of each code that has run in the copy. */
  readonly #inCopy: [CodeFiles, TestResults][] = [];
  #reportedFiles: readonly string[] = [];
  #ignored: Promise<IgnoredPaths> | undefined;
  #copy: Copy | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly options: RunsOptions,
    private readonly lock: TestLock,
    private readonly scratch: string,
  ) {
    const { contents, folder } = options;
    const { top, now } = contents;
    const paths = [...now.keys()];
    this.contents = contents;
    this.secrets = new Secrets(workspace.host, top, folder, paths);
    this.#runners = RUNNERS.flatMap(
      (runner) => runner.prepare?.({ workspace, top, folder, command: options.command }, paths) ?? [],
    );
    this.#suite = new Suite(
      workspace.host,
      { ...options, scratch, variable: lock.variable },
      this.#runners,
      this.secrets,
    );
    this.#began = workspace.host.machineTime();
  }

  async inPlace(label: string): Promise<TestResults> {
    const results = await this.#suite.run(label, { root: this.contents.top, folder: this.options.folder });
    this.#reportedFiles = results.files;
    return results;
  }

  #listIgnored(): Promise<IgnoredPaths> {
    const { top, now } = this.contents;
    this.#ignored ??= listIgnored(this.workspace, top, repositoriesIn(now));
    return this.#ignored;
  }

  /** Ignored paths that came with the task's work. The copy lacks them, as any clone would. */
  async findAddedIgnored(): Promise<string[]> {
    const { ignoredAtStart } = this.options;
    return ignoredAtStart ? addedSince(ignoredAtStart, await this.#listIgnored()) : [];
  }

  /** Ignored paths that the copy lacks for their size. */
  get tooLarge(): readonly string[] {
    return this.#copy?.tooLarge ?? [];
  }

  async #openCopy(): Promise<Copy> {
    const { options, lock, scratch } = this;
    this.#copy = new Copy({
      ...options,
      scratch,
      folder: lock.folder ?? join(scratch, 'copy'),
      ignored: await this.#listIgnored(),
      // A test file that was built must be built again.
      leftOut: [...(await this.findAddedIgnored()), ...this.#reportedFiles],
      since: this.#began,
      runners: this.#runners,
    });
    await this.#copy.open();
    return this.#copy;
  }

  /** With `isCold`, the copy has no ignored file that the run in place has written to. */
  async againInCopy(label: string, code: CodeFiles, isCold = false): Promise<TestResults> {
    const copy = this.#copy ?? (await this.#openCopy());
    await copy.show(code, isCold);
    const folder = join(copy.root, relative(this.contents.top, this.options.folder));
    const running = this.#suite.run(label, { root: copy.root, folder, relocate: copy.relocation.rewrite });
    await Promise.allSettled([running]);
    copy.requireIntact();
    this.lock.renew();
    return running;
  }

  /** Undefined where that code has not run there. */
  knownInCopy(code: CodeFiles): TestResults | undefined {
    return this.#inCopy.find(([known]) => known === code || differingNames(known, code).length === 0)?.[1];
  }

  /** The same code runs only once. */
  async inCopy(label: string, code: CodeFiles): Promise<TestResults> {
    const known = this.knownInCopy(code);
    if (known) return known;
    const results = await this.againInCopy(label, code);
    this.#inCopy.push([code, results]);
    return results;
  }

  todayInCopy(): Promise<TestResults> {
    return this.inCopy("Running today's code in the copy", this.contents.now);
  }

  close(): void {
    if (this.lock.folder !== undefined) this.#copy?.close();
  }
}

/** Whatever goes wrong on the disk becomes a refusal, as a clause like the suite's own. */
export async function withRuns<T>(
  workspace: Workspace,
  options: RunsOptions,
  use: (runs: Runs) => Promise<T>,
): Promise<T> {
  const { host } = workspace;
  const runIn = async (lock: TestLock, scratch: string): Promise<T> => {
    const runs = new Runs(workspace, options, lock, scratch);
    try {
      return await use(runs);
    } finally {
      runs.close();
      // Half a copy is of no use, and the user needs the room.
      if (lock.folder !== undefined && isDiskFull(host, lock.folder)) await host.removeMirror(lock.folder);
    }
  };

  try {
    return await withTestLock(workspace, options.contents.top, options, (lock) =>
      host.withScratchFolder((scratch) => runIn(lock, scratch)),
    );
  } catch (error) {
    if (error instanceof UnreadableCode) throw new Refusal(error.message);
    if (!codeOf(error)) throw error;
    const { path = 'the copy', dest = path } = error as NodeJS.ErrnoException & { dest?: string };
    throw new Refusal(`${dest} could not be written: ${causeOf(error)}. ${FIND_ROOM}`);
  }
}
