// A suite, ready to run in the work tree or in a copy.
import { join, relative } from 'node:path';
import { causeOf, codeOf } from '../base/host/errors';
import { sha256 } from '../base/json/canonical';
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
  /** By suite and code: what other decisions have just run. */
  sharedRuns?: Map<string, RunMemory> | undefined;
}

/** The first results of a suite, which the decisions of one review share. */
export interface RunMemory {
  began: number;
  inPlace?: TestResults;
  inCopy: { code: CodeFiles; only: Scope; results: TestResults }[];
}

/** The test files that are wanted. Undefined for all. */
export type Scope = readonly string[] | undefined;

export interface RunInCopy {
  only?: Scope;
  /** The copy has no ignored file that the run in place has written to. */
  isCold?: boolean;
}

export class Runs {
  readonly contents: Contents;
  readonly secrets: Secrets;
  readonly #suite: Suite;
  readonly #runners: PreparedRunner[];
  readonly #memory: RunMemory;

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
    const { command, report, sharedRuns } = options;
    const key = sharedRuns ? sha256(JSON.stringify([command, folder, report, [...now]])) : '';
    this.#memory = sharedRuns?.get(key) ?? { began: workspace.host.machineTime(), inCopy: [] };
    sharedRuns?.set(key, this.#memory);
  }

  againInPlace(label: string): Promise<TestResults> {
    return this.#suite.run(label, { root: this.contents.top, folder: this.options.folder });
  }

  async inPlace(): Promise<TestResults> {
    this.#memory.inPlace ??= await this.againInPlace('Running the tests');
    return this.#memory.inPlace;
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
      leftOut: [...(await this.findAddedIgnored()), ...(this.#memory.inPlace?.files ?? [])],
      since: this.#memory.began,
      runners: this.#runners,
    });
    await this.#copy.open();
    return this.#copy;
  }

  async #runInCopy(
    label: string,
    code: CodeFiles,
    { only, isCold = false }: RunInCopy,
  ): Promise<TestResults> {
    const copy = this.#copy ?? (await this.#openCopy());
    await copy.show(code, isCold);
    const folder = join(copy.root, relative(this.contents.top, this.options.folder));
    const running = this.#suite.run(
      label,
      { root: copy.root, folder, relocate: copy.relocation.rewrite },
      only,
    );
    await Promise.allSettled([running]);
    copy.requireIntact();
    this.lock.renew();
    return running;
  }

  /** Where a run of some files gives nothing for one of them, only a whole run can say why. */
  async againInCopy(label: string, code: CodeFiles, how: RunInCopy = {}): Promise<TestResults> {
    const results = await this.#runInCopy(label, code, how);
    if (!results.isPartial) return results;
    const lacksFile = how.only?.some((file) => code.has(file) && !results.files.includes(file));
    if (lacksFile || results.wasCutOff) return this.#runInCopy(label, code, { ...how, only: undefined });

    // A coverage floor fails any such run, so its exit says nothing.
    return Object.assign(results, { commandFailure: undefined, hasSucceeded: false });
  }

  /** The same code runs only once. The results may be of more files than were wanted. */
  async inCopy(label: string, code: CodeFiles, only?: Scope): Promise<TestResults> {
    const covers = (known: Scope): boolean =>
      known === undefined || only?.every((file) => known.includes(file)) === true;
    const known = this.#memory.inCopy.find(
      (run) => covers(run.only) && (run.code === code || differingNames(run.code, code).length === 0),
    );
    if (known) return known.results;

    const results = await this.againInCopy(label, code, { only });
    this.#memory.inCopy.push({ code, only: results.isPartial ? only : undefined, results });
    return results;
  }

  todayInCopy(only?: Scope): Promise<TestResults> {
    return this.inCopy("Running today's code in the copy", this.contents.now, only);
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
