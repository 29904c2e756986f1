import { Refusal } from '../protocol/refusal';
import { type TestId, testInWords, type TestOutcome } from '../protocol/tests';
import { listed } from '../protocol/text';
import { type CodeFiles, LINK, SUBMODULE } from './code-listing';
import { modeIn } from './pinned';
import { Runs, type Scope } from './runs';
import { SuiteRefusal } from './suite';
import { isTheCommand, testKeyOf, TestResults } from './test-results';
import type { Trees } from './trees';

// What the change did to a test is shown by a pair of runs in the same copy, one of the old code and one of today's.
// Whatever else differs between the copy and the project is then the same on both sides.

export const RUNNING_START = 'Running the starting code';
export const RUNNING_AS_WRITTEN = 'Running the tests as they were written';

export interface Turned {
  fixed: TestId[];
  /** Why some test that looked fixed is not shown to be. */
  doubt?: string | undefined;
}

/** `evidence` is a clause. */
export async function describeCopyFault(runs: Runs, evidence: string): Promise<string> {
  const added = await runs.findAddedIgnored();
  const causes = [
    added.length > 0 &&
      `The copy lacks ${listed(added, 3)}, which came with this work and which git ignores, so no clone would have it. Commit it, or have the test command make it`,
    runs.tooLarge.length > 0 &&
      `The copy lacks ${listed(runs.tooLarge, 3)}, which git ignores and which is too large to copy`,
  ].filter(Boolean);
  const usual =
    'The tests may need a file outside the repository, a build that the test command does not make, or the dependencies that the task began with';
  return `a copy of the project does not behave as the project does: ${evidence}. ${causes.join('. ') || usual}`;
}

function describeFailureInCopy(runs: Runs, results: TestResults, test: TestId): Promise<string> {
  return describeCopyFault(
    runs,
    `${testInWords(test)} passes here, and not there (${results.reasonFor(test)})`,
  );
}

/** The files of some tests. Undefined where one has none. */
export function scopeOf(tests: readonly TestId[]): Scope {
  return tests.some(({ file }) => file === '') ? undefined : [...new Set(tests.map(({ file }) => file))];
}

/** The same, but all of them where one file may act on another's tests. */
export function isolatedScopeOf(tests: readonly TestId[], now: TestResults): Scope {
  return now.sharesProcess ? undefined : scopeOf(tests);
}

function passesSteadily(results: TestResults, test: TestId): boolean {
  return results.passes(test) && !results.flaky.has(testKeyOf(test));
}

function failsOrCannotLoad(results: TestResults, test: TestId): boolean {
  // A task may have begun with no result for each test.
  if (isTheCommand(test)) return !results.hasSucceeded;
  return results.fails(test) || results.couldNotLoad(test);
}

/** Of old tests that failed before and pass in place now. `after` is today's code, with the tests as they were. */
export async function findTurned(
  runs: Runs,
  start: CodeFiles,
  after: CodeFiles,
  tests: readonly TestId[],
  only: Scope,
): Promise<Turned> {
  if (tests.length === 0) return { fixed: [] };
  const before = await runs.inCopy(RUNNING_START, start, only);
  const now = await runs.inCopy("Running today's code in the copy", after, only);
  const fixed = tests.filter((test) => failsOrCannotLoad(before, test) && passesSteadily(now, test));

  const failing = tests.find((test) => !passesSteadily(now, test));
  if (failing) return { fixed, doubt: await describeFailureInCopy(runs, now, failing) };
  const unturned = tests.find((test) => !failsOrCannotLoad(before, test));
  const doubt =
    unturned &&
    `${testInWords(unturned)} no longer fails on the starting code, so this change is not what fixed it. An installed package, an ignored file such as a build, or the environment has changed`;
  return { fixed, doubt };
}

function withEmptied(runs: Runs, code: CodeFiles, files: readonly (readonly [string, string])[]): CodeFiles {
  const plain = files.filter(([, entry]) => ![LINK, SUBMODULE].includes(modeIn(entry)));
  return new Map([
    ...code,
    ...plain.map(([path, entry]) => [path, runs.contents.add(Buffer.alloc(0), entry)] as const),
  ]);
}

/** Of new tests that fail on `before`, the old code with today's tests, and pass in place. */
export async function findNewTurned(
  runs: Runs,
  trees: Trees,
  before: CodeFiles,
  tests: readonly TestId[],
  only: Scope,
): Promise<Turned> {
  if (tests.length === 0) return { fixed: [] };
  const now = await runs.todayInCopy(only);
  const passing = tests.filter((test) => passesSteadily(now, test));
  if (tests[0] && passing.length === 0) {
    return { fixed: [], doubt: await describeFailureInCopy(runs, now, tests[0]) };
  }

  // A test that only needs a new file to be there shows nothing of what is in it.
  const added = [...trees.now].filter(
    ([path]) => !before.has(path) && !trees.isTestFile(path) && mayBeLoaded(path),
  );
  const label = 'Running them with the new source files emptied';
  const withStubs = await runs.inCopy(label, withEmptied(runs, before, added), only);
  const needingContent = passing.filter((test) => !withStubs.passes(test));

  // A test within a new file was emptied with it. So it is put back, without the source around it.
  const mixed = added.filter(([path]) => trees.hasTestsWithin?.(path));
  if (mixed.length === 0) return { fixed: needingContent };
  const testsAlone = await runs.contents.combine(withEmptied(runs, trees.now, mixed), trees.now, trees);
  const withoutSource = await runs.inCopy(label, testsAlone);
  const needsNoSource = (test: TestId): boolean =>
    mixed.some(([path]) => path === test.file) && withoutSource.passes(test);
  return { fixed: needingContent.filter((test) => !needsNoSource(test)) };
}

/** No test loads a note, so one costs no run. */
function mayBeLoaded(path: string): boolean {
  return !/\.(?:md|rst)$/i.test(path);
}

/** Tests that pass with every source file emptied have found a build or the user's own, and say nothing of the old code. */
export async function doubtOfSource(
  runs: Runs,
  { now, isTestFile }: Trees,
  inPlace: TestResults,
): Promise<string | undefined> {
  const testsAlone = withEmptied(
    runs,
    now,
    [...now].filter(([path]) => !isTestFile(path)),
  );
  const results = await runs
    .inCopy('Checking that the copy runs its own code', testsAlone)
    .catch((error: unknown) => {
      if (error instanceof SuiteRefusal) return undefined;
      throw error;
    });
  return results && results.having('passed').length >= inPlace.having('passed').length
    ? 'the tests pass even with no source, so they cannot tell the old code from the new. If they run a build, have the test command make it'
    : undefined;
}

/** A test that the change has made to pass only here rests on something that no clone has. */
export async function doubtOfClone(
  runs: Runs,
  start: CodeFiles,
  passingHere: readonly TestId[],
): Promise<string | undefined> {
  const now = await runs.todayInCopy();
  const failing = passingHere.filter((test) => !now.passes(test));
  if (failing.length === 0) return undefined;
  const before = await runs.inCopy(RUNNING_START, start);
  const turned = failing.filter((test) => before.passes(test));
  if (turned.length === 0) return undefined;

  const again = await runs.againInCopy("Running today's code in the copy, again", runs.contents.now);
  const test = turned.find((each) => !again.passes(each));
  return test && describeFailureInCopy(runs, again, test);
}

/**
 * Of tests that fail in the copy as they were written, and not in place as they are now: those that fail there
 * whatever is run. Where such a test's own file or a helper has changed, nothing can be known of it, and this refuses.
 */
export async function findCopyFailures(
  runs: Runs,
  trees: Trees,
  now: TestResults,
  changed: readonly TestId[],
): Promise<TestId[]> {
  const only = isolatedScopeOf(changed, now);
  const before = await runs.inCopy(RUNNING_START, trees.start, only);
  const suspects = changed.filter((test) => now.passes(test) && !before.passes(test));
  if (suspects.length === 0) return [];

  const today = await runs.todayInCopy(only);
  const failures = suspects.filter((test) => !today.passes(test));
  const hasChangedHelper = trees.changedFiles.some(
    (file) => trees.start.has(file) && !now.hasNamedTestIn(file),
  );
  const edited = failures.find(
    ({ file }) => hasChangedHelper || file === '' || trees.changedFiles.includes(file),
  );
  if (edited) throw new Refusal(await describeFailureInCopy(runs, today, edited));
  return failures;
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
  if (!test) return;
  throw new Refusal(
    await describeCopyFault(
      runs,
      `${testInWords(test)} fails there for another reason than here (${results.reasonFor(test)})`,
    ),
  );
}
