// A task's suite, ready to run in the work tree or in a copy.
import { join, relative } from 'node:path';
import { causeOf, codeOf } from '../base/host/errors';
import { Layout } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { UnreadableCode, type CodeFiles } from './code-listing';
import { Contents } from './contents';
import { Copy } from './copy';
import { RUNNERS } from './runners/all';
import { Suite, type SuiteOptions } from './suite';
import type { TestResults } from './test-results';

export interface RunsOptions extends SuiteOptions {
  top: string;
  /** Where the command runs. */
  folder: string;
  /** The work tree. */
  now: CodeFiles;
}

export class Runs {
  readonly contents: Contents;
  readonly #suite: Suite;

  #reportedFiles: readonly string[] = [];
  #made: Promise<Copy> | undefined;
  /** Set once something has been run in it. */
  #copy: Copy | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly options: RunsOptions,
  ) {
    const { top, folder, topic, now } = options;
    this.contents = new Contents(workspace, top, new Layout(topic), now);
    const runners = RUNNERS.flatMap(
      (runner) => runner.prepare?.({ workspace, top, folder }, now.keys()) ?? [],
    );
    this.#suite = new Suite(workspace.host, options, runners);
  }

  /** What the copy lacks, if one was made. */
  get leftOut(): readonly string[] {
    return this.#copy?.leftOut ?? [];
  }

  async inPlace(label: string): Promise<TestResults> {
    const { top, folder } = this.options;

    const results = await this.#suite.run(label, { root: top, folder });
    this.#reportedFiles = results.files;
    return results;
  }

  #makeCopy(): Promise<Copy> {
    const { top, scratch } = this.options;
    this.#made ??= Copy.make(this.workspace, { top, scratch, contents: this.contents });
    return this.#made;
  }

  /** Copying is most of our own time, so it is best done while the tests run in place. What fails is left for later. */
  async prepareCopyEarly(): Promise<void> {
    const prepare = async (): Promise<void> => {
      const copy = await this.#makeCopy();
      await copy.catchUpWithWorkTree([]);
      await copy.show(this.options.now);
    };
    await Promise.allSettled([prepare()]);
  }

  async inCopy(label: string, code: CodeFiles): Promise<TestResults> {
    const { top, folder } = this.options;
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
