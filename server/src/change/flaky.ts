import type { TestId } from '../protocol/tests';
import type { CodeFiles } from './code-listing';
import { Expectations } from './expectations';
import { RUNNING_START } from './pairs';
import { Runs } from './runs';
import { testKeyOf, TestResults } from './test-results';

// Tells a test that fails now and then from one that is broken.

/** One that was flaky before gets more chances, or bad luck would be blamed on the work. */
const MOST_RUNS_OF_FLAKY = 5;

export async function rerunFailures(runs: Runs, expected: Expectations, now: TestResults): Promise<void> {
  const steadyFailures = (): TestId[] =>
    now.having('failed').filter((test) => !now.flaky.has(testKeyOf(test)));
  for (let count = 1; count < MOST_RUNS_OF_FLAKY; count++) {
    const isWorthAnother = (test: TestId): boolean =>
      expected.wasFlaky(test) || (count === 1 && !expected.failedAtStart(test));
    if (!steadyFailures().some(isWorthAnother)) return;
    now.mergeRerun(await runs.againInPlace('Running them again, to find flaky tests'));
  }
}

/** A test may have passed the second time only by what the first run left. Then it fails in every clone. */
export async function confirmFlaky(
  runs: Runs,
  expected: Expectations,
  now: TestResults,
  start: CodeFiles,
): Promise<void> {
  let failing: TestId[] = now
    .having('failed')
    .filter((test) => now.flaky.has(testKeyOf(test)) && !expected.failedAtStart(test));
  for (let count = 1; count < MOST_RUNS_OF_FLAKY && failing.length > 0; count++) {
    const results = await runs.againInCopy(
      'Running them in a clean copy, to find flaky tests',
      runs.contents.now,
      { isCold: true },
    );
    failing = failing.filter((test) => !results.passes(test));
  }
  if (failing.length === 0) return;

  const before = await runs.againInCopy(RUNNING_START, start, { isCold: true });
  for (const test of failing.filter((each) => !before.fails(each))) now.flaky.delete(testKeyOf(test));
}
