// Compares today's code with the code from before a change, by their tests. One run is of the work tree. Where a
// test file differs, another puts the old tests on today's code. A fix is shown by a pair of runs in the copy.
// The old code is run as it was, too, unless its results are on record. More runs are made only to settle a doubt.
import { type CheckResult, decideTests, type RunResult, undecided } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import type { TestId, TestsResult } from '../protocol/tests';
import { type BaseRun, doubtOfBase, runBase, stillFailing } from './base-run';
import { findPassingList, keepPassingList, knownPassingList } from './baseline';
import { describeTests, editedWithinSource, scopesOfChanged } from './changed-tests';
import { type ChangedClaims, doubtOfClaims, findChangedClaims, resultOfClaims } from './claims';
import { type Classified, classify, noTests, resultOfTests } from './classify';
import { type CodeFiles, differingNames, isUnlistedRepository } from './code-listing';
import type { Comparison } from './comparison';
import { Expectations } from './expectations';
import { findChangedScope, findFixed, type Stage } from './fixes';
import { confirmFlaky, rerunFailures } from './flaky';
import {
  doubtOfClone,
  findCopyFailures,
  isolatedScopeOf,
  requireOwnFailures,
  RUNNING_AS_WRITTEN,
} from './pairs';
import type { Standing } from './pinned-tests';
import { type Runs, type RunsOptions, type Scope, withRuns } from './runs';
import { findScripts } from './scripts';
import { SuiteRefusal } from './suite';
import { refuseMergeInProgress } from './target';
import { isRunnerSetting } from './test-files';
import { filesWithTests, testKeyOf, type TestResults, testWithKey, WHOLE_SUITE } from './test-results';
import { type Trees, treesOf } from './trees';

const MOST_NAMED_SOURCES = 200;
const NEW_DEPENDENCIES =
  'the dependencies changed, and the new tests pass on the old code too. They may have failed with the old dependencies, which are gone';

function isDocumentation(path: string): boolean {
  return /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:readme|changelog|licen[cs]e)(?:\.txt)?$/i.test(path);
}

/** Without a submodule's old files, neither its old tests nor its old code can be run. */
function doubtOfSubmodules({ start, now }: Trees): string | undefined {
  const [path] =
    [...start].find(([each, entry]) => isUnlistedRepository(entry) && !isUnlistedRepository(now.get(each))) ??
    [];
  return (
    path &&
    `this clone lacks the submodule ${path} as it was before the change. If it is still there, run \`git fetch\` in it`
  );
}

/** What fails in the work tree is unmet, whatever the other runs would have shown. */
function failuresAlone(
  needs: Comparison['needs'],
  expected: Expectations,
  now: TestResults,
): TestsResult | undefined {
  const observed = { now, asWritten: now, accepted: [], passedBefore: new Set<string>() };
  const groups = classify(expected, { ...observed, hasSourceChange: true, takesCommandAsItIs: true });
  const open = groups.open.filter((test) => now.fails(test));
  const broken = groups.broken.filter((test) => now.fails(test));
  return open.length + broken.length > 0
    ? resultOfTests(needs, { ...noTests(), changed: [], open, broken }, now)
    : undefined;
}

class Decider {
  #base: BaseRun | undefined;
  #claimedCode: ChangedClaims['heldIn'] = new Map();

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

  async #findPassedBefore(asWritten: TestResults): Promise<Set<string>> {
    const { runs, comparison } = this;
    if (!this.#recorded) return this.#base?.passing ?? new Set();
    const known = comparison.fromScratch
      ? undefined
      : knownPassingList(runs.workspace, this.#recorded, asWritten);
    const passing = known ?? (await findPassingList(runs, this.#recorded, comparison.before));
    if (!known) keepPassingList(runs.workspace, passing);
    return passing;
  }

  /** Where files share a process, a changed one may be what makes another's tests pass. Then all must run. */
  #scopeAsWritten(differing: readonly string[], changedScope: Scope, now: TestResults): Scope {
    return !now.sharesProcess && differing.every((file) => changedScope?.includes(file))
      ? differing
      : undefined;
  }

  async #observe(expected: Expectations, now: TestResults): Promise<Stage> {
    const { runs, comparison } = this;
    const onBase = this.#base?.results.testsIn(WHOLE_SUITE) ?? [];
    const reported = filesWithTests([...now.testsIn(WHOLE_SUITE), ...onBase, ...expected.before.failing]);
    const { folder, command } = runs.options;
    const scripts = await findScripts(runs.contents, comparison.before, folder, command);
    const trees = await treesOf(runs.contents, comparison, { reported, scripts });

    const changedScope = await findChangedScope(runs.contents, trees, now);
    const resultsOf = async (code: CodeFiles): Promise<TestResults> => {
      const differing = differingNames(code, trees.now);
      if (differing.length === 0) return now;
      const only = this.#scopeAsWritten(differing, changedScope, now);
      const results = await runs.inCopy(RUNNING_AS_WRITTEN, code, only);
      return only && results.isPartial ? now.withPart(results, only) : results;
    };
    const asWritten = await resultsOf(trees.asWritten);
    const accepted: TestResults[] = [];
    for (const code of trees.accepted) accepted.push(await resultsOf(code));

    const passedBefore = await this.#findPassedBefore(asWritten);

    const withTests = new Set([...now.files, ...asWritten.files]);
    const isOnlyTests = (path: string): boolean =>
      withTests.has(path) || !(trees.start.has(path) || isRunnerSetting(path));
    const takesCommandAsItIs =
      asWritten.files.length > 0 && !asWritten.wasCutOff && trees.changedFiles.every(isOnlyTests);
    const { hasSourceChange } = trees;
    return {
      expected,
      trees,
      changedScope,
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

    const copyFailures = await findCopyFailures(this.runs, trees, now, changed);
    for (const [results, code] of codeOfRun) {
      // Its own file is as it was, and the other files' changes are not what makes it pass.
      for (const test of copyFailures) results.replace(test, now);
      if (copyFailures.length < changed.length) {
        const only = isolatedScopeOf(changed, now);
        results.mergeRerun(await this.runs.againInCopy(`${RUNNING_AS_WRITTEN}, again`, code, { only }));
      }
      for (const test of copyFailures) results.flaky.delete(testKeyOf(test));
    }
  }

  async #classify(stage: Stage): Promise<Classified> {
    const { expected, trees, observed } = stage;
    const groups = classify(expected, observed);
    const held = [...[...observed.passedBefore].map(testWithKey), ...expected.before.failing];
    const edited = await editedWithinSource(this.runs.contents, trees, new Set(held.map(({ file }) => file)));
    const ofClaims = await findChangedClaims(this.runs, this.comparison.claims ?? [], stage);
    this.#claimedCode = ofClaims.heldIn;
    const isTold = (test: TestId): boolean =>
      groups.changed.some((each) => testKeyOf(each) === testKeyOf(test));
    const unaccepted = edited.filter((each) => expected.acceptanceOf(each) === undefined);
    for (const test of [...unaccepted, ...ofClaims.changed.filter((each) => !isTold(each))]) {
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
      ...stage,
      expected: new Expectations(expected.before, expected.targets, [...expected.accepted, { tests }]),
      trees: { ...trees, accepted: [...trees.accepted, trees.now] },
      observed: { ...observed, accepted: [...observed.accepted, observed.now] },
    };
  }

  /** Asked only where the work has brought ignored files. */
  async #doubtOfClone({ trees, observed }: Stage, groups: Classified): Promise<string | undefined> {
    const { runs } = this;
    if (groups.open.length + groups.broken.length > 0) return undefined;
    if ((await runs.findAddedIgnored()).length === 0) return undefined;
    const held = observed.now.having('passed').filter((test) => observed.passedBefore.has(testKeyOf(test)));
    return doubtOfClone(runs, trees.start, held);
  }

  async #doubtOf(stage: Stage, groups: Classified, ofFix: string | undefined): Promise<string | undefined> {
    const { trees, observed } = stage;
    const { now, asWritten } = observed;
    const { needs, atStart, claims = [] } = this.comparison;
    // A person has taken it without the tests' word.
    if (needs === 'a change') return undefined;

    const ofBase = this.#base && doubtOfBase(this.#base, now, trees, atStart);
    const lacksFix = needs === 'a fix' && groups.fixed.length + groups.open.length === 0;
    const hasNewTest = now.isWholeCommand
      ? now !== asWritten
      : now.having('passed').some((test) => !asWritten.resultOf(test));
    if (lacksFix && hasNewTest && trees.hasOtherDependencies) return ofBase ?? ofFix ?? NEW_DEPENDENCIES;
    // A review asks for no fix.
    const ofTask = needs === 'nothing' ? undefined : ofFix;
    const ofClaims = await doubtOfClaims(this.runs, claims, stage);
    return doubtOfSubmodules(trees) ?? ofBase ?? ofTask ?? ofClaims ?? this.#doubtOfClone(stage, groups);
  }

  async #sortTests(expected: Expectations, now: TestResults): Promise<TestsResult> {
    const { runs, comparison } = this;
    await confirmFlaky(runs, expected, now, comparison.before);
    const unapproved = await this.#observe(expected, now);
    await this.#settleCopyFailures(unapproved);
    const stage = await this.#withApprovals(unapproved);
    const { trees } = stage;

    const groups = await this.#classify(stage);
    const { fixed, doubt } = await findFixed(runs, comparison, stage, groups);
    groups.fixed = fixed;

    const failingBefore = this.#base ? stillFailing(expected, now) : [];
    if (this.#base) await requireOwnFailures(runs, this.#base.results, failingBefore);

    const remarks = {
      doubt: await this.#doubtOf(stage, groups, doubt),
      changes: trees.changes,
      only_docs: (trees.hasSourceChange && trees.changedSource.every(isDocumentation)) || undefined,
      failing_before: failingBefore,
      done_elsewhere: this.#base?.doneElsewhere,
      changed_source: fixed.length > 0 ? trees.changedSource.slice(0, MOST_NAMED_SOURCES) : undefined,
      named_files: trees.changedFiles.filter((file) => now.hasNamedTestIn(file)),
      unavailable: comparison.unavailable,
      claims: comparison.claims && resultOfClaims(comparison.claims, stage, groups),
    };
    const described = await describeTests(runs, stage, groups, this.#claimedCode);
    return resultOfTests(comparison.needs, { ...described, ...remarks }, now, trees.changedFiles);
  }

  async decide(): Promise<CheckResult> {
    const { runs } = this;

    const now = await runs.inPlace();

    const expected = await this.#expect();
    await rerunFailures(runs, expected, now);

    try {
      return { ...decideTests(await this.#sortTests(expected, now)), output: now.output };
    } catch (error) {
      const isRefused = error instanceof Refusal && !runs.options.signal?.aborted;
      const failures = isRefused ? failuresAlone(this.comparison.needs, expected, now) : undefined;
      if (!failures) throw error;
      return { ...decideTests(failures), output: now.output };
    }
  }
}

/** With no old code to compare with, this is no verdict: the base may have the same failures. */
async function findFailures(options: RunsOptions, expected: Expectations): Promise<CheckResult | undefined> {
  try {
    const now = await withRuns(options.contents.workspace, options, (runs) => runs.inPlace());
    const failures = failuresAlone('nothing', expected, now);
    return failures && decideTests(failures);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

/**
 * Whatever keeps it from an answer makes the result unknown, and says why. With `atStart`, what has failed since
 * then is looked for all the same.
 */
export async function decideChange(
  options: RunsOptions,
  compare: (runs: Runs) => Promise<Comparison> | Comparison,
  atStart?: Expectations,
): Promise<RunResult> {
  const { workspace, top } = options.contents;
  try {
    refuseMergeInProgress(workspace, top);
    return await withRuns(workspace, options, async (runs) =>
      new Decider(runs, await compare(runs)).decide(),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof SuiteRefusal) return { ...undecided(error.message), output: error.output };
    return {
      ...undecided(error.message),
      output: '',
      seen: atStart && (await findFailures(options, atStart)),
    };
  }
}
