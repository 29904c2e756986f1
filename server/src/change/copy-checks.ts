// Whether a copy's results can be believed. A bad copy never gives met, and never blames the work:
// each of these refuses, and the check is then unknown.
import { Refusal } from '../protocol/refusal';
import { type TestId, testInWords, type TestOutcome } from '../protocol/tests';
import { listed } from '../protocol/text';
import { keepPassingList, passingListByNames, steadyPasses } from './baseline';
import { LINK, SUBMODULE } from './code-listing';
import type { Expectations } from './expectations';
import { modeIn } from './pinned';
import type { Standing } from './pinned-tests';
import type { Runs } from './runs';
import { SuiteRefusal } from './suite';
import { type TestResults, testWithKey } from './test-results';
import type { Trees } from './trees';

function refuseCopy({ leftOut }: Runs, evidence: string): never {
  const cause =
    leftOut.length > 0
      ? `The copy lacks ${listed(leftOut, 3)}, which git ignores and which is too large to copy`
      : 'The tests may need a file outside the repository, a build that the test command does not make, or the dependencies that the task began with';
  throw new Refusal(`a copy of the project does not behave as the project does: ${evidence}. ${cause}`);
}

/** Runs the starting code with its own tests, which must stand as they did. Returns the keys of those that pass. */
export async function runControl(
  runs: Runs,
  baseline: Standing,
  expected: Expectations,
  { start, hasOtherDependencies }: Trees,
  now: TestResults,
): Promise<Set<string>> {
  const label = 'Running the starting code';
  const results = await runs.inCopy(label, start);
  const passing = steadyPasses(results, baseline);
  // The starting code cannot be expected to pass on today's dependencies, so today's code vouches for the copy.
  const isExcused = hasOtherDependencies && passing.size < baseline.passed;
  const byNames = isExcused ? passingListByNames(results, baseline) : undefined;
  if (byNames) {
    await requirePassingInCopy(runs, [...steadyPasses(now, baseline)].map(testWithKey));
    return byNames;
  }

  // A flaky test must not condemn the copy.
  if (passing.size < baseline.passed) {
    for (const key of steadyPasses(await runs.inCopy(label, start), baseline)) passing.add(key);
  }

  if (passing.size < baseline.passed) {
    const failure = results.having('failed').find((test) => !expected.failedAtStart(test));
    const example = failure ? ` (${testInWords(failure)}: ${failure.message})` : '';
    refuseCopy(
      runs,
      `the starting code passes ${passing.size} tests there, and passed ${baseline.passed}${example}`,
    );
  }
  const target = expected.targets.find((test) => results.passes(test));
  if (target) refuseCopy(runs, `the target ${testInWords(target)} passes there on the starting code`);
  keepPassingList(runs.workspace, passing);
  return passing;
}

/** A test that fails in any copy shows nothing by failing on the starting code. */
export async function requirePassingInCopy(runs: Runs, tests: readonly TestId[]): Promise<void> {
  const results = await runs.todayInCopy();
  const failing = tests.find((test) => !results.passes(test));
  if (failing) {
    refuseCopy(runs, `${testInWords(failing)} passes here, and not there (${results.reasonFor(failing)})`);
  }
}

/** Tests that pass with every source file emptied have found the user's own, and say nothing of the starting code. */
export async function requireOwnSource(
  runs: Runs,
  { now, isTestFile }: Trees,
  passing: number,
): Promise<void> {
  // With the files gone instead, Python would fall back on an editable install that it does not otherwise use.
  const isSource = ([path, entry]: [string, string]): boolean =>
    !isTestFile(path) && ![LINK, SUBMODULE].includes(modeIn(entry));
  const emptied = [...now]
    .filter(isSource)
    .map(([path, entry]) => [path, runs.contents.add(Buffer.alloc(0), entry)] as const);
  const testsAlone = new Map([...now, ...emptied]);
  const results = await runs
    .inCopy('Checking that the copy runs its own code', testsAlone)
    .catch((error: unknown) => {
      if (error instanceof SuiteRefusal) return undefined;
      throw error;
    });
  if (results && results.having('passed').length >= passing) {
    refuseCopy(runs, 'its tests pass even with no source in it');
  }
}

/** A failure on the base excuses a failure here only if it is the base's own, and not the copy's. */
export async function requireOwnFailures(
  runs: Runs,
  onBase: TestResults,
  failing: readonly TestOutcome[],
): Promise<void> {
  const doubtful = failing.filter((test) => onBase.fails(test) && onBase.reasonFor(test) !== test.message);
  if (doubtful.length === 0) return;

  const results = await runs.todayInCopy();
  const test = doubtful.find(
    (each) => results.fails(each) && results.reasonFor(each) === onBase.reasonFor(each),
  );
  if (test) {
    refuseCopy(
      runs,
      `${testInWords(test)} fails there for another reason than here (${results.reasonFor(test)})`,
    );
  }
}
