// Sorts tests into fixed, open, broken, dropped and flaky, from the results of its runs. It runs nothing.
import {
  type AcceptedTest,
  byGroup,
  type TestGroup,
  type TestId,
  testIdOf,
  type TestOutcome,
  type TestsRemarks,
  type TestsResult,
} from '../protocol/tests';
import { count } from '../protocol/text';
import type { Comparison } from './comparison';
import type { Expectations } from './expectations';
import { WHOLE_FILE } from './runners/reporters/records';
import {
  isTheCommand,
  testKeyOf,
  type TestResults,
  testWithKey,
  THE_COMMAND,
  WHOLE_SUITE,
  wholeFileOf,
} from './test-results';

export interface Observed {
  /** Today's code and tests. */
  now: TestResults;
  /** Today's code, and the tests that the task began with. */
  asWritten: TestResults;
  /** Today's code, and the tests of each acceptance. */
  accepted: readonly TestResults[];
  /** The keys of what passed at the start. */
  passedBefore: ReadonlySet<string>;
  /** Anything but the test files differs from the start. */
  hasSourceChange: boolean;
  /**
   * Only tests have changed, and their own results speak for them. The rest of the command, such as a coverage
   * floor, is then taken as it is now: old tests cannot cover new code.
   */
  takesCommandAsItIs: boolean;
}

export type Classified = Record<TestGroup | 'changed', TestOutcome[]>;

export function noTests(): Classified {
  return { fixed: [], open: [], broken: [], dropped: [], flaky: [], changed: [] };
}

/** Without the words that look generated: those of four characters or more that have a digit. */
function shapeOf({ file, name }: TestId): string {
  return testKeyOf({ file, name: name.replace(/[\w.:-]{4,}/g, (word) => (/\d/.test(word) ? '' : word)) });
}

class Classifier {
  readonly groups = noTests();
  /** By their shape: how many passing tests have names that are new, though the test files are not. */
  readonly #newNames = new Map<string, number>();

  constructor(
    private readonly expected: Expectations,
    private readonly observed: Observed,
  ) {
    for (const test of observed.asWritten.having('passed')) {
      const isNew =
        !observed.passedBefore.has(testKeyOf(test)) &&
        !expected.failedAtStart(test) &&
        test.name !== WHOLE_FILE;
      if (isNew) this.#newNames.set(shapeOf(test), (this.#newNames.get(shapeOf(test)) ?? 0) + 1);
    }
  }

  #addNotPassing(test: TestId, message: string): void {
    this.groups[this.expected.isTarget(test) ? 'open' : 'broken'].push({ ...test, message });
  }

  #addChanged(test: TestId, message: string): void {
    this.#addNotPassing(test, message);
    this.groups.changed.push({ ...test, message });
  }

  #addFlaky(test: TestId, why: string): void {
    this.groups.flaky.push(test);
    if (this.expected.isTarget(test)) this.#addNotPassing(test, why);
  }

  /** A name may hold a random value. Such a test has gone, and one that differs only in that has taken its place. */
  #takeNewName(test: TestId): boolean {
    const left = this.#newNames.get(shapeOf(test)) ?? 0;
    if (left === 0 || this.expected.isTarget(test) || this.observed.asWritten.resultOf(test)) return false;
    this.#newNames.set(shapeOf(test), left - 1);
    return true;
  }

  #classifyPassing(test: TestId, hasNewCode: boolean): void {
    // What was accepted is told of as that. An accepted target is fixed only if its new text fails on the old code.
    if (this.expected.acceptanceOf(test) !== undefined) return;
    if (!this.observed.now.passes(test) && !isTheCommand(test)) this.groups.dropped.push(test);
    if (!this.expected.isTarget(test)) return;

    if (hasNewCode) this.groups.fixed.push(test);
    else this.#addFlaky(test, 'it passes, but the code that it failed on has not changed');
  }

  #classify(test: TestId): void {
    const { now, asWritten, accepted, hasSourceChange, takesCommandAsItIs } = this.observed;
    const key = testKeyOf(test);
    const acceptance = this.expected.acceptanceOf(test);
    const isTakenAsItIs = isTheCommand(test) && takesCommandAsItIs;
    const written = isTakenAsItIs
      ? now
      : ((acceptance === undefined ? undefined : accepted[acceptance]) ?? asWritten);

    if (now.fails(test) && !now.flaky.has(key)) return this.#addNotPassing(test, now.reasonFor(test));

    // Nothing about it is a person's to accept until the code loads again.
    if (now.couldNotLoad(test)) return this.#addNotPassing(test, now.reasonFor(test));
    const isFlaky = written.flaky.has(key) || (now.flaky.has(key) && !written.fails(test));
    if (isFlaky) return this.#addFlaky(test, 'it passes only sometimes');

    const hasOtherTests = isTakenAsItIs && now !== asWritten;
    if (written.passes(test)) return this.#classifyPassing(test, hasSourceChange || hasOtherTests);

    // What was accepted answers for itself.
    if (acceptance !== undefined) return;
    if (this.#takeNewName(test)) {
      if (!now.passes(test)) this.groups.dropped.push(test);
      return;
    }
    if (!isTheCommand(test) || written.fails(test)) return this.#addChanged(test, written.reasonFor(test));
    if (this.expected.isTarget(test)) this.#addNotPassing(test, written.reasonFor(test));
  }

  #classifyAccepted(scope: AcceptedTest, results: TestResults): void {
    const { now } = this.observed;
    const isFlaky = (test: TestId): boolean => results.flaky.has(testKeyOf(test));
    const failures = results
      .testsIn(scope)
      .filter((test) => test.status === 'failed' && !this.expected.isExcused(test));
    const [failure] = failures.filter((test) => !isFlaky(test));
    // One that fails as it is now has been counted.
    if (failure && now.fails(failure)) return;

    const lacking = scope.passing - results.passingIn(scope) - failures.filter(isFlaky).length;
    if (failure) this.#addChanged(testIdOf(scope), results.reasonFor(failure));
    else if (lacking > 0) this.#addChanged(testIdOf(scope), `${count(lacking, 'test')} did not run`);
  }

  /** It need not pass. But whether it may be skipped, deleted or rewritten is a person's decision. */
  #classifyKnownFailure(test: TestId): void {
    const { now, asWritten } = this.observed;
    if (isTheCommand(test) && this.observed.takesCommandAsItIs) return;
    const isSilenced = asWritten.fails(test) && !asWritten.flaky.has(testKeyOf(test)) && !now.fails(test);
    if (isSilenced && this.expected.acceptanceOf(test) === undefined) {
      this.#addChanged(test, asWritten.reasonFor(test));
    }
  }

  /** Each test of a file that could not load is a target. Whether one may be skipped is a person's decision. */
  #classifySkipsIn(file: TestId): void {
    const { now, asWritten } = this.observed;
    if (!asWritten.passes(file)) return;
    const skipped = asWritten
      .testsIn(file)
      .filter(
        (test) =>
          test.status === 'skipped' && !now.fails(test) && this.expected.acceptanceOf(test) === undefined,
      );
    for (const test of skipped) {
      const outcome = { ...testIdOf(test), message: asWritten.reasonFor(test) };
      this.groups.open.push(outcome);
      this.groups.changed.push(outcome);
    }
  }

  classifyAll(): void {
    const { expected, observed } = this;
    const { now, asWritten, accepted, passedBefore } = observed;
    const newFailures = [...asWritten.having('failed'), ...now.having('failed')].filter(
      (test) => !expected.failedAtStart(test),
    );
    const keys = new Set([
      ...expected.targets.map(testKeyOf),
      ...passedBefore,
      ...newFailures.map(testKeyOf),
    ]);
    for (const key of keys) this.#classify(testWithKey(key));
    for (const test of expected.knownFailures) this.#classifyKnownFailure(test);
    for (const target of expected.targets.filter(({ name }) => name === WHOLE_FILE)) {
      this.#classifySkipsIn(target);
    }

    for (const [at, results] of accepted.entries()) {
      const scopes = expected.accepted[at]?.tests.filter((test) => expected.acceptanceOf(test) === at) ?? [];
      for (const scope of scopes) this.#classifyAccepted(scope, results);
    }
    for (const test of expected.before.flaky) {
      const failsAlways = expected.wasFlaky(test) && now.fails(test) && !now.flaky.has(testKeyOf(test));
      if (failsAlways) this.#addNotPassing(test, now.reasonFor(test));
      else this.groups.flaky.push(test);
    }
  }
}

export function classify(expected: Expectations, observed: Observed): Classified {
  const classifier = new Classifier(expected, observed);
  classifier.classifyAll();
  return classifier.groups;
}

/** What passes now and, as it is written now, fails or cannot load on the starting code. */
export function newlyFixed(
  expected: Expectations,
  { now, asWritten, passedBefore }: Observed,
  onStart: TestResults,
  changedFiles: readonly string[],
  ofNewCode: ReadonlySet<string>,
): TestId[] {
  const hasSuiteLoaded = onStart.testsIn(WHOLE_SUITE).length > 0 || !onStart.fails(THE_COMMAND);
  const cannotLoad = (test: TestId): boolean =>
    !onStart.resultOf(test) &&
    (hasSuiteLoaded
      ? onStart.fails(wholeFileOf(test))
      : test.file === '' || changedFiles.includes(test.file));
  const isSteady = (test: TestId): boolean =>
    !now.flaky.has(testKeyOf(test)) && !onStart.flaky.has(testKeyOf(test));

  // It was there before the work began, though the old code that is left may not pass it.
  const isEarlier = (test: TestId): boolean =>
    asWritten.passes(test) &&
    !passedBefore.has(testKeyOf(test)) &&
    !expected.isTarget(test) &&
    !expected.isTarget(wholeFileOf(test));
  const passing = now
    .having('passed')
    .filter((test) => isSteady(test) && !expected.isExcused(test) && !isEarlier(test))
    .map(testIdOf);
  const fixed = passing.filter(
    (test) =>
      onStart.fails(test) ||
      ((cannotLoad(test) || ofNewCode.has(testKeyOf(test))) && !passedBefore.has(testKeyOf(test))),
  );
  if (fixed.length > 0) return fixed;

  // Old tests may have been changed to use what the starting code lacks. Which of them cannot be told.
  return [...new Set(passing.filter(cannotLoad).map(({ file }) => file))].filter(Boolean).map((file) => ({
    file,
    name: WHOLE_FILE,
  }));
}

export function resultOfTests(
  needs: Comparison['needs'],
  groups: Pick<TestsResult, TestGroup | 'changed'> & TestsRemarks,
  now: TestResults,
  changedFiles: string[] = [],
): TestsResult {
  const counts = {
    ...byGroup((group) => groups[group].length),
    changed_files: changedFiles.length,
    passing: now.having('passed').length,
  };
  const lacksChange =
    needs === 'a change'
      ? groups.changes === 'none'
      : needs === 'a change to the source' && groups.changes !== undefined;
  return {
    ...groups,
    changed_files: changedFiles,
    counts,
    whole_command: now.isWholeCommand,
    refactor: needs !== 'a fix',
    ...(lacksChange && { lacks_change: true }),
  };
}
