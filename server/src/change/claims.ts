// Tests that the steps of a plan have claimed. Each is held as it was written when it was claimed.
import { type ClaimsResult, type TestId, testIdOf, type TestOutcome } from '../protocol/tests';
import type { Classified } from './classify';
import type { CodeFiles } from './code-listing';
import type { ClaimedTests, Comparison } from './comparison';
import type { Stage } from './fixes';
import { isolatedScopeOf, scopeOf } from './pairs';
import { WHOLE_FILE } from './runners/reporters/records';
import type { Runs } from './runs';
import { keysCovering, testKeyOf } from './test-results';
import { declaringLines, onlyAddsTests } from './test-text';

const RUNNING_AS_CLAIMED = "Running a step's tests as they were claimed";

export interface ChangedClaims {
  changed: TestOutcome[];
  /** By the key of each: the code that has it as it was claimed. */
  heldIn: Map<string, CodeFiles>;
}

class ClaimChecker {
  readonly #declaring = new Map<string, Set<number>>();

  constructor(
    private readonly runs: Runs,
    private readonly stage: Stage,
    /** Take no edit for harmless. */
    private readonly isStrict: boolean,
  ) {}

  /** The base holds its own tests, and a later acceptance pins a test anew. One that fails now is counted already. */
  #testsHeldBy({ tests, files, acceptances }: ClaimedTests): TestId[] {
    const { expected, observed } = this.stage;
    return tests.filter(
      (test) =>
        Object.hasOwn(files, test.file) &&
        !observed.passedBefore.has(testKeyOf(test)) &&
        !expected.isTarget(test) &&
        (expected.acceptanceOf(test) ?? -1) < acceptances &&
        !observed.now.fails(test) &&
        !observed.now.couldNotLoad(test),
    );
  }

  async #hasOnlyGainedTests(file: string, claimed: string): Promise<boolean> {
    const { contents } = this.runs;
    const lines = (await contents.textIn(contents.now, file)).split(/\r?\n/);
    const tests = this.stage.observed.now.testsIn({ file, name: WHOLE_FILE });
    const declaring = this.#declaring.get(file) ?? declaringLines(lines, tests);
    this.#declaring.set(file, declaring);
    return onlyAddsTests((await contents.read(file, claimed)).toString().split(/\r?\n/), lines, declaring);
  }

  /** Then today's run speaks for it. */
  async #isAsClaimed({ files }: ClaimedTests, tests: readonly TestId[]): Promise<boolean> {
    const { trees, observed } = this.stage;
    const own = new Set(tests.map(({ file }) => file));
    const mayAct = (file: string): boolean =>
      !observed.now.hasNamedTestIn(file) || (this.isStrict && observed.now.sharesProcess);
    const isSame = (file: string): boolean => files[file] === (trees.now.get(file) ?? null);
    const others = [...Object.keys(files), ...trees.changedFiles].filter(
      (file) => !own.has(file) && mayAct(file),
    );
    if (!others.every(isSame)) return false;

    for (const file of [...own].filter((each) => !isSame(each))) {
      if (this.isStrict || !(await this.#hasOnlyGainedTests(file, files[file] ?? ''))) return false;
    }
    return true;
  }

  async findChanged(claims: readonly ClaimedTests[]): Promise<ChangedClaims> {
    const { runs } = this;
    const { trees, observed } = this.stage;
    const found: ChangedClaims = { changed: [], heldIn: new Map() };
    for (const claim of claims) {
      const tests = this.#testsHeldBy(claim);
      if (tests.length === 0 || (await this.#isAsClaimed(claim, tests))) continue;

      const code = await runs.contents.combine(trees.now, await claim.code(), trees);
      const first = await runs.inCopy(RUNNING_AS_CLAIMED, code, scopeOf(tests));
      const failing = tests.filter((test) => !first.passes(test));
      if (failing.length === 0) continue;

      const only = isolatedScopeOf(failing, observed.now);
      const again = await runs.againInCopy(`${RUNNING_AS_CLAIMED}, again`, code, { only });
      for (const test of failing.filter((each) => !again.passes(each))) {
        found.changed.push({ ...test, message: again.reasonFor(test) });
        found.heldIn.set(testKeyOf(test), code);
      }
    }
    return found;
  }
}

/** The claimed tests that do not pass as they were written, and do not fail as they are now. */
export function findChangedClaims(
  runs: Runs,
  { claims = [], fromScratch }: Comparison,
  stage: Stage,
): Promise<ChangedClaims> {
  return new ClaimChecker(runs, stage, fromScratch === true).findChanged(claims);
}

export function resultOfClaims(
  claims: readonly ClaimedTests[],
  { observed }: Stage,
  { fixed, changed }: Classified,
): ClaimsResult {
  const { now, passedBefore } = observed;
  const changedKeys = new Set(changed.map(testKeyOf));
  const isFailing = (test: TestId): boolean =>
    (now.fails(test) && !now.flaky.has(testKeyOf(test))) ||
    now.couldNotLoad(test) ||
    keysCovering(test).some((key) => changedKeys.has(key));

  const landed = claims
    .flatMap(({ tests, isLanded }) => (isLanded ? tests : []))
    .filter((test) => passedBefore.has(testKeyOf(test)) && now.passes(test));
  // A file would prove a second step with the tests of the first.
  const named = new Set(fixed.filter(({ name }) => name !== WHOLE_FILE).map(({ file }) => file));
  const own = fixed.filter(({ file, name }) => name !== WHOLE_FILE || !named.has(file));
  return {
    ids: claims.map(({ id }) => id),
    provable: [...own, ...landed].filter((test) => !isFailing(test)).map(testIdOf),
    failing: claims.flatMap(({ tests }) => tests.filter(isFailing)),
  };
}
