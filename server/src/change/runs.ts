// A suite, ready to run in the work tree or in a copy.
import { join, relative } from 'node:path';
import { causeOf, codeOf } from '../base/host/errors';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { type CodeFiles, UnreadableCode } from './code-listing';
import type { Contents } from './contents';
import { Copy } from './copy';
import { RUNNERS } from './runners/all';
import { Secrets } from './secrets';
import { Suite, type SuiteOptions } from './suite';
import type { TestResults } from './test-results';

export interface RunsOptions extends SuiteOptions {
  contents: Contents;
  /** Where the command runs. */
  folder: string;
}

export class Runs {
  readonly contents: Contents;
  readonly secrets: Secrets;
  #today: Promise<TestResults> | undefined;
  readonly #suite: Suite;

  #reportedFiles: readonly string[] = [];
  #made: Promise<Copy> | undefined;
  /** Set once something has been run in it. */
  #copy: Copy | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly options: RunsOptions,
  ) {
    const { contents, folder } = options;
    const { top, now } = contents;
    this.contents = contents;
    this.secrets = new Secrets(workspace.host, top, folder, now.keys());
    const runners = RUNNERS.flatMap(
      (runner) => runner.prepare?.({ workspace, top, folder }, now.keys()) ?? [],
    );
    this.#suite = new Suite(workspace.host, options, runners, this.secrets);
  }

  /** What the copy lacks, if one was made. */
  get leftOut(): readonly string[] {
    return this.#copy?.leftOut ?? [];
  }

  async inPlace(label: string): Promise<TestResults> {
    const { top } = this.contents;
    const { folder } = this.options;

    const results = await this.#suite.run(label, { root: top, folder });
    this.#reportedFiles = results.files;
    return results;
  }

  #makeCopy(): Promise<Copy> {
    const { top } = this.contents;
    const { scratch } = this.options;
    this.#made ??= Copy.make(this.workspace, { top, scratch, contents: this.contents });
    return this.#made;
  }

  /** Copying is most of our own time, so it is best done while the tests run in place. What fails is left for later. */
  async prepareCopyEarly(): Promise<void> {
    const prepare = async (): Promise<void> => {
      const copy = await this.#makeCopy();
      await copy.catchUpWithWorkTree([]);
      await copy.show(this.contents.now);
    };
    await Promise.allSettled([prepare()]);
  }

  todayInCopy(): Promise<TestResults> {
    this.#today ??= this.inCopy("Running today's code in the copy", this.contents.now);
    return this.#today;
  }

  async inCopy(label: string, code: CodeFiles): Promise<TestResults> {
    const { top } = this.contents;
    const { folder } = this.options;
    if (this.#copy) {
      this.#copy.undoRun();
    } else {
      this.#copy = await this.#makeCopy();
      await this.#copy.catchUpWithWorkTree(this.#reportedFiles);
    }
    const { root } = this.#copy;
    await this.#copy.show(code);
    return this.#suite.run(label, { root, folder: join(root, relative(top, folder)) });
  }
}

/** Whatever goes wrong on the disk becomes a refusal, as a clause like the suite's own. */
export async function withRuns<T>(
  workspace: Workspace,
  options: Omit<RunsOptions, 'scratch'>,
  use: (runs: Runs) => Promise<T>,
): Promise<T> {
  try {
    return await workspace.host.withScratchFolder((scratch) =>
      use(new Runs(workspace, { ...options, scratch })),
    );
  } catch (error) {
    if (error instanceof UnreadableCode) throw new Refusal(error.message);
    if (!codeOf(error)) throw error;
    const { path = 'the temporary folder', dest = path } = error as NodeJS.ErrnoException & { dest?: string };
    throw new Refusal(
      `${dest} could not be used: ${causeOf(error)}. Fix that, or set TMPDIR to a folder with room`,
    );
  }
}
