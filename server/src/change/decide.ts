// Compares today's code with the code from before a change, by their tests. One run is of the work tree. Where a
// test file differs, a second puts the old tests on today's code, and a third puts today's tests on the old code.
// The old code is run as it was, too, unless its results are on record. More runs are made only to settle a doubt.
import { type CheckResult, decideTests, undecided } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import type { TestId, TestsResult } from '../protocol/tests';
import { type BaseRun, doubtOfBase, runBase, stillFailing } from './base-run';
import { knownPassingList } from './baseline';
import { describeTests, editedWithinSource, scopesOfChanged } from './changed-tests';
import { type Classified, classify, newlyFixed, noTests, type Observed, resultOfTests } from './classify';
import { type CodeFiles, differingNames } from './code-listing';
import type { Comparison } from './comparison';
import { requireOwnFailures, requireOwnSource, requirePassingInCopy, runControl } from './copy-checks';
import { Expectations } from './expectations';
import type { Standing } from './pinned-tests';
import { type Runs, type RunsOptions, withRuns } from './runs';
import { SuiteRefusal } from './suite';
import { refuseMergeInProgress } from './target';
import { isRunnerSetting, matcherFor, patternsCovering } from './test-files';
import { testKeyOf, type TestResults, testWithKey } from './test-results';
import { type Trees, treesOf } from './trees';

/** What the runs so far have shown. */
interface Stage {
  expected: Expectations;
  trees: Trees;
  observed: Observed;
}

const NEW_DEPENDENCIES =
  'the dependencies changed, and the new tests pass on the old code too. They may have failed with the old dependencies, which are gone';

class Decider {
  #control: Set<string> | undefined;
  #base: BaseRun | undefined;

  constructor(
    private readonly runs: Runs,
    private readonly comparison: Comparison,
  ) {}

  /** Undefined where the old code must be run instead. */
  get #recorded(): Standing | undefined {
    return this.comparison.isAsRecorded ? this.comparison.atStart : undefined;
  }

  async #expect(): Promise<Expectations> {
    const { targets, accepted } = this.comparison;
    if (this.#recorded) return new Expectations(this.#recorded, targets, accepted);
    this.#base = await runBase(this.runs, this.comparison);
    return this.#base.expected;
  }

  /** The keys of what passes on the old code, in the copy. */
  async #runControl(expected: Expectations, trees: Trees, now: TestResults): Promise<Set<string>> {
    if (!this.#recorded) return this.#base?.passing ?? new Set();
    this.#control ??= await runControl(this.runs, this.#recorded, expected, trees, now);
    return this.#control;
  }

  async #observe(expected: Expectations, now: TestResults): Promise<Stage> {
    const { runs, comparison } = this;
    const files = await patternsCovering(
      runs.contents,
      comparison.before,
      comparison.files,
      this.#base?.results.files ?? [],
    );
    const trees = await treesOf(runs.contents, { ...comparison, files }, now.files);

    const resultsOf = async (code: CodeFiles): Promise<TestResults> =>
      differingNames(code, trees.now).length === 0
        ? now
        : runs.inCopy('Running the tests as they were written', code);
    const asWritten = await resultsOf(trees.asWritten);
    const accepted: TestResults[] = [];
    for (const code of trees.accepted) accepted.push(await resultsOf(code));

    const recorded = comparison.fromScratch ? undefined : this.#recorded;
    const known = recorded && knownPassingList(runs.workspace, recorded, asWritten);
    const passedBefore = known ?? (await this.#runControl(expected, trees, now));

    const reported = new Set([...now.files, ...asWritten.files]);
    const isOnlyTests = (path: string): boolean =>
      reported.has(path) || !(trees.start.has(path) || isRunnerSetting(path));
    const takesCommandAsItIs =
      reported.size > 0 && !asWritten.wasCutOff && trees.changedFiles.every(isOnlyTests);
    const { hasSourceChange } = trees;
    return {
      expected,
      trees,
      observed: { now, asWritten, accepted, passedBefore, hasSourceChange, takesCommandAsItIs },
    };
  }

  /** A test that fails only in the copy may be the copy's fault, or flaky. */
  async #settleCopyFailures({ expected, trees, observed }: Stage): Promise<void> {
    const { now } = observed;
    const codeOfRun = new Map([[observed.asWritten, trees.asWritten]]);
    for (const [at, results] of observed.accepted.entries()) {
      codeOfRun.set(results, trees.accepted[at] ?? trees.now);
    }
    codeOfRun.delete(now);

    const { changed } = classify(expected, observed);
    if (changed.length === 0 || codeOfRun.size === 0) return;

    await this.#runControl(expected, trees, now);
    const neverPassedThere = changed.filter(
      (test) => now.passes(test) && !observed.passedBefore.has(testKeyOf(test)),
    );
    if (this.#base && neverPassedThere.length > 0) await requirePassingInCopy(this.runs, neverPassedThere);
    for (const [results, code] of codeOfRun) {
      results.mergeRerun(await this.runs.inCopy('Running the tests as they were written, again', code));
    }
  }

  async #classify({ expected, trees, observed }: Stage): Promise<Classified> {
    const groups = classify(expected, observed);
    const held = [...[...observed.passedBefore].map(testWithKey), ...expected.before.failing];
    const edited = await editedWithinSource(this.runs.contents, trees, new Set(held.map(({ file }) => file)));
    for (const test of edited.filter((each) => expected.acceptanceOf(each) === undefined)) {
      groups.broken.push(test);
      groups.changed.push(test);
    }
    return groups;
  }

  /** An approval is an acceptance of the tests as they are now. */
  async #withApprovals(stage: Stage): Promise<Stage> {
    const { isApproved } = this.comparison;
    if (!isApproved) return stage;

    const { expected, trees, observed } = stage;
    const tests = scopesOfChanged((await this.#classify(stage)).changed, observed).filter(isApproved);
    return {
      expected: new Expectations(expected.before, expected.targets, [...expected.accepted, { tests }]),
      trees: { ...trees, accepted: [...trees.accepted, trees.now] },
      observed: { ...observed, accepted: [...observed.accepted, observed.now] },
    };
  }

  async #findNewlyFixed({ expected, trees, observed }: Stage): Promise<TestId[]> {
    const { runs, comparison } = this;
    const code = await runs.contents.combine(trees.start, trees.now, trees.isTestFile);
    const label = "Running today's tests on the starting code";
    const onStart = await runs.inCopy(label, code);
    if (comparison.fromScratch && comparison.needs === 'a fix') {
      onStart.mergeRerun(await runs.inCopy(label, code));
    }
    return newlyFixed(expected, observed, onStart, trees.changedFiles);
  }

  /** A review has no targets, and tells of all that was fixed. A task looks for a new test only when it needs one. */
  async #findFixed(stage: Stage, groups: Classified): Promise<TestId[]> {
    const { expected, trees, observed } = stage;
    const { needs, fromScratch } = this.comparison;
    if (!trees.hasSourceChange) return [];

    const hasAcceptedTarget = expected.targets.some((test) => expected.acceptanceOf(test) !== undefined);
    const needsNewTest = needs === 'a fix' && groups.fixed.length + groups.open.length === 0;
    const seeksNew =
      trees.changedFiles.length > 0 && (needsNewTest || hasAcceptedTarget || needs === 'nothing');
    const passesNow = (test: TestId): boolean => observed.now.passes(test) && observed.asWritten.passes(test);
    const found = [
      ...(needs === 'nothing' ? expected.knownFailures.filter(passesNow) : []),
      ...(seeksNew ? await this.#findNewlyFixed(stage) : []),
    ];

    if (groups.broken.length === 0) {
      const isCopyInDoubt = fromScratch || !this.#recorded || this.runs.leftOut.length > 0;
      if (found.length > 0 && isCopyInDoubt) await requirePassingInCopy(this.runs, found);
      if (found.length === 0 && seeksNew && needsNewTest) {
        await requireOwnSource(this.runs, trees, observed.now.having('passed').length);
      }
    }

    // A changed test shows nothing until a person has accepted it.
    const told = new Set([...groups.changed, ...groups.fixed].map(testKeyOf));
    return found.filter((test) => !told.has(testKeyOf(test)));
  }

  #doubtOf({ trees, observed }: Stage, groups: Classified): string | undefined {
    const { now, asWritten } = observed;
    const { needs, atStart } = this.comparison;
    // A person has taken it without the tests' word.
    if (needs === 'a change') return undefined;

    const ofBase = this.#base && doubtOfBase(this.#base, now, trees, atStart);
    const lacksFix = needs === 'a fix' && groups.fixed.length + groups.open.length === 0;
    const hasNewTest = now.isWholeCommand
      ? now !== asWritten
      : now.having('passed').some((test) => !asWritten.resultOf(test));
    return ofBase ?? (lacksFix && hasNewTest && trees.hasOtherDependencies ? NEW_DEPENDENCIES : undefined);
  }

  async #sortTests(expected: Expectations, now: TestResults): Promise<TestsResult> {
    const { runs, comparison } = this;
    const unapproved = await this.#observe(expected, now);
    await this.#settleCopyFailures(unapproved);
    const stage = await this.#withApprovals(unapproved);
    const { trees } = stage;

    const groups = await this.#classify(stage);
    groups.fixed.push(...(await this.#findFixed(stage, groups)));

    const failingBefore = this.#base ? stillFailing(expected, now) : [];
    if (this.#base) await requireOwnFailures(runs, this.#base.results, failingBefore);

    const remarks = {
      doubt: this.#doubtOf(stage, groups),
      changes: trees.changes,
      failing_before: failingBefore,
      done_elsewhere: this.#base?.doneElsewhere,
      named_files: trees.changedFiles.filter((file) => now.hasNamedTestIn(file)),
      unavailable: comparison.unavailable,
    };
    const described = await describeTests(runs, stage.expected, trees, stage.observed, groups);
    return resultOfTests(comparison.needs, { ...described, ...remarks }, now, trees.changedFiles);
  }

  /** What fails in the work tree is unmet, whatever the other runs would have shown. */
  #failuresAlone(expected: Expectations, now: TestResults): TestsResult | undefined {
    const observed = { now, asWritten: now, accepted: [], passedBefore: new Set<string>() };
    const groups = classify(expected, { ...observed, hasSourceChange: true, takesCommandAsItIs: true });
    const open = groups.open.filter((test) => now.fails(test));
    const broken = groups.broken.filter((test) => now.fails(test));
    return open.length + broken.length > 0
      ? resultOfTests(this.comparison.needs, { ...noTests(), changed: [], open, broken }, now)
      : undefined;
  }

  async #prepareCopyIfNeeded(): Promise<void> {
    const { before, files } = this.comparison;
    const isTestFile = matcherFor(files);
    const hasOtherTests = differingNames(before, this.runs.contents.now).some((path) => isTestFile(path));
    if (hasOtherTests || !this.#recorded) await this.runs.prepareCopyEarly();
  }

  async decide(): Promise<CheckResult> {
    const { runs } = this;

    // These overlap. Both use the scratch folder, so a failure of one waits for the other.
    const running = runs.inPlace('Running the tests');
    await Promise.allSettled([running, this.#prepareCopyIfNeeded()]);
    const now = await running;

    const expected = await this.#expect();
    const hasNewFailure = now.having('failed').some((test) => !expected.failedAtStart(test));
    if (hasNewFailure) now.mergeRerun(await runs.inPlace('Running them again, to find flaky tests'));

    try {
      return { ...decideTests(await this.#sortTests(expected, now)), output: now.output };
    } catch (error) {
      const isRefused = error instanceof Refusal && !runs.options.signal?.aborted;
      const failures = isRefused ? this.#failuresAlone(expected, now) : undefined;
      if (!failures) throw error;
      return { ...decideTests(failures), output: now.output };
    }
  }
}

/** Whatever keeps it from an answer makes the result unknown, and says why. */
export async function decideChange(
  options: Omit<RunsOptions, 'scratch'>,
  compare: (runs: Runs) => Promise<Comparison> | Comparison,
): Promise<CheckResult> {
  const { workspace, top } = options.contents;
  try {
    refuseMergeInProgress(workspace, top);
    return await withRuns(workspace, options, async (runs) =>
      new Decider(runs, await compare(runs)).decide(),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...undecided(error.message), output: error instanceof SuiteRefusal ? error.output : '' };
  }
}
