// What is asked of a change, against the code from before it. A task and a review each make one of these.
import type { TestId } from '../protocol/tests';
import type { CodeFiles } from './code-listing';
import {
  type Acceptance,
  type PinnedFiles,
  type PinnedTests,
  type Standing,
  targetsOf,
} from './pinned-tests';
import type { StartingCode } from './starting-code';

/** Tests that a step has claimed, with the files that had them then. */
export interface ClaimedTests {
  id: string;
  tests: TestId[];
  files: PinnedFiles;
  /** Those of the files in which the runner found named tests. */
  namedFiles: string[];
  /** How many acceptances came before it. */
  acceptances: number;
  /** It is on the target. */
  isLanded: boolean;
  /** The old code with those files. */
  code(): Promise<CodeFiles>;
}

export interface Comparison extends Pick<StartingCode, 'before' | 'base' | 'earlierFiles' | 'unavailable'> {
  /** Patterns for the test files. */
  files: string[];
  /** What it must bring, beside breaking nothing. */
  needs: 'a fix' | 'its targets' | 'a change to the source' | 'a change' | 'nothing';
  /** Each with the code that has the tests as they were accepted. */
  accepted: (Pick<Acceptance, 'tests' | 'files'> & { code: CodeFiles })[];
  /** Only for a task with a plan. Every test that it has fixed is then looked for. */
  claims?: ClaimedTests[] | undefined;
  /** Those that fail on `before` must pass. */
  targets: TestId[];
  /** How the tests stood when a task began. */
  atStart?: Standing;
  /** That was on `before` itself. Otherwise `before` is run, to learn how they stand there. */
  isAsRecorded?: boolean;
  /** Believe nothing of it that a run can show. */
  fromScratch?: boolean;
  /** A person has agreed that these go on failing. */
  mayFail?: TestId[];
  /** Whether a person has taken a changed test as it now is. */
  isApproved?: ((test: TestId) => boolean) | undefined;
}

export function needsOf({ refactor, untested, hasPlan }: PinnedTests): Comparison['needs'] {
  if (untested) return 'a change';
  if (hasPlan) return 'its targets';
  return refactor ? 'a change to the source' : 'a fix';
}

/** A name that was recorded before secrets and varying parts were masked must still find its test. */
export function comparisonOf(
  task: PinnedTests,
  start: StartingCode,
  maskName: (test: TestId) => string,
): Comparison {
  const masked = <T extends TestId>(tests: readonly T[]): T[] =>
    tests.map((test) => ({ ...test, name: maskName(test) }));
  const { baseline } = task;
  return {
    ...start,
    files: task.files,
    needs: needsOf(task),
    accepted: task.accepted.map(({ tests, files }, at) => ({
      tests: masked(tests),
      files,
      code: start.accepted[at] ?? start.before,
    })),
    targets: masked(targetsOf(task)),
    atStart: { ...baseline, failing: masked(baseline.failing), flaky: masked(baseline.flaky) },
  };
}
