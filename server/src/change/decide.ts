// Decides a task's tests. One run is of the work tree. Where a test file differs, a second puts the old tests on
// today's code, and a third puts today's tests on the starting code. More are made only to settle a doubt.
import type { Workspace } from '../base/store/workspace';
import { decideTests, undecided, type CheckResult } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import type { TestId, TestsResult } from '../protocol/tests';
import { knownPassingList } from './baseline';
import { describeTests, editedWithinSource } from './changed-tests';
import { classify, newlyFixed, noTests, resultOfTests, type Classified, type Observed } from './classify';
import { differingNames, type CodeFiles } from './code-listing';
import { requireOwnSource, requirePassingInCopy, runControl } from './copy-checks';
import { Expectations } from './expectations';
import type { PinnedTests } from './pinned-tests';
import { withRuns, type Runs, type RunsOptions } from './runs';
import { listStartingCode, requireStartingCommit } from './starting-code';
import { SuiteRefusal } from './suite';
import { isRunnerSetting, matcherFor } from './test-files';
import { testKeyOf, testWithKey, type TestResults } from './test-results';
import { treesOf, type Trees } from './trees';

export interface DecisionRequest extends Omit<RunsOptions, 'scratch' | 'report'> {
  task: PinnedTests;
  /** Believe nothing of the baseline that a run can show. */
  fromScratch: boolean;
}

class TaskDecision {
  readonly #expected: Expectations;
  #control: Set<string> | undefined;

  constructor(
    private readonly runs: Runs,
    private readonly request: DecisionRequest,
  ) {
    this.#expected = new Expectations(request.task);
  }

  async #runNow(): Promise<TestResults> {
    const now = await this.runs.inPlace('Running the tests');
    const hasNewFailure = now.having('failed').some((test) => !this.#expected.failedAtStart(test));
    if (hasNewFailure) now.mergeRerun(await this.runs.inPlace('Running them again, to find flaky tests'));
    return now;
  }

  async #runControl(trees: Trees, now: TestResults): Promise<Set<string>> {
    this.#control ??= await runControl(this.runs, this.#expected, trees, now);
    return this.#control;
  }

  async #observe(trees: Trees, now: TestResults): Promise<Observed> {
    const { runs, request } = this;
    const resultsOf = async (code: CodeFiles): Promise<TestResults> =>
      differingNames(code, trees.now).length === 0
        ? now
        : runs.inCopy('Running the tests as they were written', code);

    const asWritten = await resultsOf(trees.asWritten);
    const accepted: TestResults[] = [];
    for (const code of trees.accepted) accepted.push(await resultsOf(code));

    const known = request.fromScratch
      ? undefined
      : knownPassingList(runs.workspace, request.task.baseline, asWritten);
    const passedBefore = known ?? (await this.#runControl(trees, now));

    const reported = new Set([...now.files, ...asWritten.files]);
    const isOnlyTests = (path: string): boolean =>
      reported.has(path) || !(trees.start.has(path) || isRunnerSetting(path));
    const takesCommandAsItIs =
      reported.size > 0 && !asWritten.wasCutOff && trees.changedFiles.every(isOnlyTests);
    return {
      now,
      asWritten,
      accepted,
      passedBefore,
      hasSourceChange: trees.hasSourceChange,
      takesCommandAsItIs,
    };
  }

  /** A test that fails only in the copy may be the copy's fault, or flaky. */
  async #classifyWithoutDoubt(trees: Trees, observed: Observed): Promise<Classified> {
    const groups = classify(this.#expected, observed);
    const codeOfRun = new Map([[observed.asWritten, trees.asWritten]]);
    for (const [at, results] of observed.accepted.entries()) {
      codeOfRun.set(results, trees.accepted[at] ?? trees.now);
    }
    codeOfRun.delete(observed.now);
    if (groups.changed.length === 0 || codeOfRun.size === 0) return groups;

    await this.#runControl(trees, observed.now);
    for (const [results, code] of codeOfRun) {
      results.mergeRerun(await this.runs.inCopy('Running the tests as they were written, again', code));
    }
    return classify(this.#expected, observed);
  }

  async #findNewlyFixed(trees: Trees, observed: Observed, hasFailure: boolean): Promise<TestId[]> {
    const { runs, request } = this;
    const code = await runs.contents.combine(trees.start, trees.now, trees.isTestFile);
    const label = "Running today's tests on the starting code";
    const onStart = await runs.inCopy(label, code);
    if (request.fromScratch) onStart.mergeRerun(await runs.inCopy(label, code));
    const fixed = newlyFixed(this.#expected, observed, onStart, trees.changedFiles);
    if (hasFailure) return fixed;

    if (fixed.length > 0 && (request.fromScratch || runs.leftOut.length > 0)) {
      await requirePassingInCopy(runs, fixed);
    }
    if (fixed.length === 0) await requireOwnSource(runs, trees, observed.now.having('passed').length);
    return fixed;
  }

  async #sortTests(start: CodeFiles, now: TestResults): Promise<TestsResult> {
    const { runs } = this;
    const expected = this.#expected;
    const trees = await treesOf(runs, expected.task, start, now.files);
    const observed = await this.#observe(trees, now);
    const groups = await this.#classifyWithoutDoubt(trees, observed);

    const heldFiles = new Set(
      [...[...observed.passedBefore].map(testWithKey), ...expected.targets].map(({ file }) => file),
    );
    const edited = await editedWithinSource(runs.contents, trees, heldFiles);
    for (const test of edited.filter((each) => expected.acceptanceOf(each) === undefined)) {
      groups.broken.push(test);
      groups.changed.push(test);
    }

    const needsNewTest = !expected.task.refactor && groups.fixed.length + groups.open.length === 0;
    if (needsNewTest && trees.hasSourceChange && trees.changedFiles.length > 0) {
      const fixed = await this.#findNewlyFixed(trees, observed, groups.broken.length > 0);
      // A changed test shows nothing until a person has accepted it.
      const changed = new Set(groups.changed.map(testKeyOf));
      groups.fixed = fixed.filter((test) => !changed.has(testKeyOf(test)));
    }
    return resultOfTests(
      expected.task,
      await describeTests(runs.contents, expected, trees, observed, groups),
      now,
      trees.changedFiles,
    );
  }

  /** What fails in the work tree is unmet, whatever the other runs would have shown. */
  #failuresAlone(now: TestResults): TestsResult | undefined {
    const observed = { now, asWritten: now, accepted: [], passedBefore: new Set<string>() };
    const groups = classify(this.#expected, { ...observed, hasSourceChange: true, takesCommandAsItIs: true });
    const open = groups.open.filter((test) => now.fails(test));
    const broken = groups.broken.filter((test) => now.fails(test));
    return open.length + broken.length > 0
      ? resultOfTests(this.#expected.task, { ...noTests(), changed: [], open, broken }, now)
      : undefined;
  }

  /** Gives the starting code, and makes the copy if a test file differs from it. */
  async #prepareOtherRuns(): Promise<CodeFiles> {
    const { runs, request } = this;
    const start = await listStartingCode(runs.workspace, request.top, request.task.baseline);
    const isTestFile = matcherFor(request.task.files);
    if (differingNames(start, request.now).some((path) => isTestFile(path))) await runs.prepareCopyEarly();
    return start;
  }

  async decide(): Promise<CheckResult> {
    const { runs, request } = this;
    await requireStartingCommit(runs.workspace, request.top, request.task.baseline);

    // These overlap. Both use the scratch folder, so a failure of one waits for the other.
    const running = this.#runNow();
    const preparing = this.#prepareOtherRuns();
    await Promise.allSettled([running, preparing]);
    const now = await running;
    const start = await preparing;
    try {
      return { ...decideTests(await this.#sortTests(start, now)), output: now.output };
    } catch (error) {
      const failures =
        error instanceof Refusal && !request.signal?.aborted ? this.#failuresAlone(now) : undefined;
      if (!failures) throw error;
      return { ...decideTests(failures), output: now.output };
    }
  }
}

export async function decideTask(workspace: Workspace, request: DecisionRequest): Promise<CheckResult> {
  try {
    const options = { ...request, report: request.task.report };
    return await withRuns(workspace, options, (runs) => new TaskDecision(runs, request).decide());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...undecided(error.message), output: error instanceof SuiteRefusal ? error.output : '' };
  }
}
