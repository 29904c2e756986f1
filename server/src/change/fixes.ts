import type { TestId } from '../protocol/tests';
import { type Classified, newlyFixed, type Observed } from './classify';
import type { Comparison } from './comparison';
import { Contents } from './contents';
import { Expectations } from './expectations';
import { doubtOfSource, findNewTurned, findTurned, scopeOf, type Turned } from './pairs';
import { findReferrers } from './references';
import { WHOLE_FILE } from './runners/reporters/records';
import { Runs, type Scope } from './runs';
import { isProgramText, isRunnerSetting } from './test-files';
import { isTheCommand, testKeyOf, TestResults } from './test-results';
import type { Trees } from './trees';

// Finds the tests that a change has fixed: old ones that failed, and new ones that fail on the old code.

/** What the runs so far have shown. */
export interface Stage {
  expected: Expectations;
  trees: Trees;
  observed: Observed;
  /** The test files that differ, where they matter to no other. */
  changedScope: Scope;
}

class FixFinder {
  constructor(
    private readonly runs: Runs,
    private readonly comparison: Comparison,
    private readonly stage: Stage,
    private readonly groups: Classified,
    /** It may run only the files that matter. */
    private readonly mayNarrow: boolean,
  ) {}

  /** A file that did not load is one target, and steps claim its tests one by one. */
  get #unloadedFiles(): string[] {
    const targets = this.comparison.claims ? this.stage.expected.targets : [];
    return targets.filter(({ name }) => name === WHOLE_FILE).map(({ file }) => file);
  }

  /** The keys of tests that stand within a new source file, or within a new function's documentation. */
  async #findTestsOfNewCode(onStart: TestResults): Promise<Set<string>> {
    const { trees, observed } = this.stage;
    const keys = new Set<string>();
    for (const file of trees.changedFiles.filter((path) => trees.hasTestsWithin?.(path))) {
      const old = await this.runs.contents.textIn(trees.start, file);
      const isOfNewFunction = ({ name }: TestId): boolean =>
        name.includes('.') && !old.includes(name.split('.').at(-1) ?? '');
      const absent = observed.now
        .testsIn({ file, name: WHOLE_FILE })
        .filter((test) => !onStart.resultOf(test));
      for (const test of absent.filter((each) => !trees.start.has(file) || isOfNewFunction(each))) {
        keys.add(testKeyOf(test));
      }
    }
    return keys;
  }

  async #findNew(told: readonly TestId[]): Promise<Turned> {
    const { runs, comparison } = this;
    const { expected, trees, observed, changedScope } = this.stage;
    const only =
      this.mayNarrow && changedScope ? [...new Set([...changedScope, ...this.#unloadedFiles])] : undefined;
    const code = await runs.contents.combine(trees.start, trees.now, trees);
    const label = "Running today's tests on the starting code";
    const onStart = await runs.inCopy(label, code, only);
    if (comparison.fromScratch && (comparison.needs === 'a fix' || comparison.claims)) {
      onStart.mergeRerun(await runs.againInCopy(label, code, { only }));
    }

    const known = new Set(told.map(testKeyOf));
    const found = newlyFixed(
      expected,
      observed,
      onStart,
      trees.changedFiles,
      await this.#findTestsOfNewCode(onStart),
    );
    const tests = found.filter((test) => !known.has(testKeyOf(test)));
    return findNewTurned(runs, trees, code, tests, this.mayNarrow ? scopeOf(tests) : undefined);
  }

  /** A review has no targets, and tells of the failures of the base that have gone. */
  #findOld(): Promise<Turned> {
    const { expected, trees, observed } = this.stage;
    const { now, asWritten, takesCommandAsItIs } = observed;
    const isGone = (test: TestId): boolean =>
      trees.hasSourceChange && now.passes(test) && asWritten.passes(test);
    const tests =
      this.comparison.needs === 'nothing' ? expected.knownFailures.filter(isGone) : this.groups.fixed;
    const after = takesCommandAsItIs && tests.some(isTheCommand) ? trees.now : trees.asWritten;
    return findTurned(this.runs, trees.start, after, tests, this.mayNarrow ? scopeOf(tests) : undefined);
  }

  /** A task with no plan looks for a new test only when it needs one. */
  async find(): Promise<Turned & { lacksNewTest?: boolean }> {
    const { groups } = this;
    const { expected, trees } = this.stage;
    const { needs, claims } = this.comparison;
    const old = await this.#findOld();
    const hasAcceptedTarget = expected.targets.some((test) => expected.acceptanceOf(test) !== undefined);
    const needsNewTest = needs === 'a fix' && groups.fixed.length + groups.open.length === 0;
    const mayHaveNew = trees.hasSourceChange && trees.changedFiles.length + this.#unloadedFiles.length > 0;
    if (!mayHaveNew || !(needsNewTest || hasAcceptedTarget || needs === 'nothing' || claims)) return old;

    // A changed test shows nothing until a person has accepted it.
    const found = await this.#findNew([...groups.changed, ...groups.fixed, ...old.fixed]);
    const fixed = [...old.fixed, ...found.fixed];
    const lacksNewTest = needsNewTest && fixed.length + groups.broken.length === 0;
    const doubt = claims ? (old.doubt ?? found.doubt) : old.doubt;
    return { fixed, doubt: lacksNewTest ? found.doubt : doubt, lacksNewTest };
  }
}

export async function findFixed(
  runs: Runs,
  comparison: Comparison,
  stage: Stage,
  groups: Classified,
): Promise<Turned> {
  const { now } = stage.observed;
  const narrowed = await new FixFinder(runs, comparison, stage, groups, true).find();
  // A test may need what another file's tests leave behind, so only a whole run counts against the work.
  const needsWhole = now.sharesProcess && (narrowed.doubt !== undefined || narrowed.lacksNewTest);
  const { fixed, doubt, lacksNewTest } = needsWhole
    ? await new FixFinder(runs, comparison, stage, groups, false).find()
    : narrowed;
  return { fixed, doubt: doubt ?? (lacksNewTest ? await doubtOfSource(runs, stage.trees, now) : undefined) };
}

/** The test files that differ, where each holds its own tests and no other file imports it. */
export async function findChangedScope(contents: Contents, trees: Trees, now: TestResults): Promise<Scope> {
  for (const file of trees.changedFiles) {
    const isDeleted = !trees.now.has(file) && isProgramText(file) && !isRunnerSetting(file);
    if (!now.hasNamedTestIn(file) && !isDeleted) return undefined;
    if (trees.start.has(file) && (await findReferrers(contents, trees.start, file)).size > 0) {
      return undefined;
    }
  }
  return trees.changedFiles;
}
