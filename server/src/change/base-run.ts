// Where nothing says how the tests stood before a change, the old code is run to find out.
import { type TestId, testInWords, type TestOutcome } from '../protocol/tests';
import { reasonSuiteIsUnusable, standingBy, steadyPasses } from './baseline';
import type { Comparison } from './comparison';
import { Expectations } from './expectations';
import type { Standing } from './pinned-tests';
import type { Runs } from './runs';
import { testKeyOf, type TestResults, THE_COMMAND, wholeFileOf } from './test-results';
import type { Trees } from './trees';

export interface BaseRun {
  results: TestResults;
  expected: Expectations;
  /** The keys of what must still pass. */
  passing: Set<string>;
  /** Targets that no longer fail there. */
  doneElsewhere: TestId[];
}

export async function runBase(runs: Runs, comparison: Comparison): Promise<BaseRun> {
  const { before, targets, atStart, earlierFiles, mayFail = [] } = comparison;
  const label = 'Running the base';
  const results = await runs.inCopy(label, before);
  const standing = await standingBy(results, () => runs.againInCopy(label, before));

  // A file that does not load stands for its tests.
  const failsThere = (test: TestId): boolean =>
    results.fails(results.resultOf(test) ? test : wholeFileOf(test));
  const failedAtStart = new Set(atStart?.failing.map(testKeyOf));
  // An earlier task's tests passed at the start, though the source that they need may have been rebased away.
  const earlier = new Set(earlierFiles);
  const failing = [
    ...standing.failing.filter((test) => !earlier.has(test.file) || failedAtStart.has(testKeyOf(test))),
    ...(atStart?.failing.filter((test) => !results.resultOf(test) && failsThere(test)) ?? []),
    ...mayFail,
  ];

  const stood = {
    failing,
    flaky: [
      ...new Map(
        [...standing.flaky, ...(atStart?.flaky ?? [])].map((test) => [testKeyOf(test), test]),
      ).values(),
    ],
  };
  return {
    results,
    expected: new Expectations(stood, targets.filter(failsThere), comparison.accepted),
    passing: steadyPasses(results, stood),
    doneElsewhere: targets.filter((test) => !failsThere(test)),
  };
}

/** The known failures that fail now as well. */
export function stillFailing({ knownFailures }: Expectations, now: TestResults): TestOutcome[] {
  return knownFailures
    .filter((test) => now.fails(test))
    .map((test) => ({ ...test, message: now.reasonFor(test) }));
}

/** Why a failure of the base may hide one of the change. */
export function doubtOfBase(
  { results, expected }: BaseRun,
  now: TestResults,
  { hasOtherDependencies }: Trees,
  atStart: Standing | undefined,
): string | undefined {
  const reason = reasonSuiteIsUnusable(results);
  if (reason !== undefined) return `on the base, ${reason} there first`;

  const known = new Set(atStart?.failing.map(testKeyOf));
  const failure = stillFailing(expected, now).find(
    (test) => results.fails(test) && !known.has(testKeyOf(test)),
  );
  if (results.isWholeCommand && results.fails(THE_COMMAND) && !now.hasSucceeded) {
    return `the test command fails on the base too, and gives no result for each test (${results.reasonFor(THE_COMMAND)})`;
  }
  return failure && hasOtherDependencies
    ? `the dependencies changed, and ${testInWords(failure)} fails on the old code with them too. It may have passed with the old ones`
    : undefined;
}
