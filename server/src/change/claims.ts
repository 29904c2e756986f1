// Tests that the steps of a plan have claimed. Each is run as it was written when it was claimed, unless nothing that
// can act on it has changed. No edit is taken for harmless by its looks: an added test can patch the code under another.
import { type ClaimsResult, type TestId, testIdOf, testInWords, type TestOutcome } from '../protocol/tests';
import { listed } from '../protocol/text';
import type { Classified } from './classify';
import { type CodeFiles, differingNames } from './code-listing';
import type { ClaimedTests } from './comparison';
import type { Stage } from './fixes';
import { isolatedScopeOf, scopeOf } from './pairs';
import { pinsOf, withPins } from './pinned';
import type { PinnedFiles } from './pinned-tests';
import { WHOLE_FILE } from './runners/reporters/records';
import type { Runs } from './runs';
import { type ActsOn, findReach } from './test-reach';
import { keysCovering, testKeyOf, wholeFileOf } from './test-results';

const RUNNING_AS_CLAIMED = "Running steps' tests as they were claimed";

export interface ChangedClaims {
  changed: TestOutcome[];
  /** By the key of each, and of its file: the code that has it as it was claimed. */
  heldIn: Map<string, CodeFiles>;
}

/** Claimed tests for which today's run does not speak. */
interface Rerun {
  tests: TestId[];
  isActedOnBy: (file: string) => boolean;
  /** The files to put back as they were. */
  pins: PinnedFiles;
  /** Those of them that had named tests. */
  namedFiles: string[];
}

/** The base holds what has landed, and a later acceptance pins a test anew. One that fails now is counted already. */
function testsHeldBy(
  { tests, isLanded, acceptances }: ClaimedTests,
  { expected, observed }: Stage,
): TestId[] {
  return tests.filter(
    (test) =>
      !(isLanded && observed.passedBefore.has(testKeyOf(test))) &&
      (expected.acceptanceOf(test) ?? -1) < acceptances &&
      !observed.now.fails(test) &&
      !observed.now.couldNotLoad(test),
  );
}

async function findRerun(
  runs: Runs,
  stage: Stage,
  claim: ClaimedTests,
  actsOn: ActsOn,
): Promise<Rerun | undefined> {
  const { trees } = stage;
  const tests = testsHeldBy(claim, stage);
  const ownFiles = [...new Set(tests.map(({ file }) => file))];
  const isActedOnBy = (file: string): boolean => ownFiles.some((own) => actsOn(file, own));

  // Putting the claim's code together reads every file's name, so the pins are asked first.
  const mayDiffer = (file: string): boolean => claim.files[file] !== (trees.now.get(file) ?? null);
  if (![...Object.keys(claim.files), ...trees.changedFiles].filter(mayDiffer).some(isActedOnBy)) {
    return undefined;
  }

  const code = await runs.contents.combine(trees.now, await claim.code(), trees);
  const differing = differingNames(code, trees.now).filter(isActedOnBy);
  if (differing.length === 0) return undefined;
  const namedFiles = differing.filter((file) => claim.namedFiles.includes(file));
  return { tests, isActedOnBy, pins: pinsOf(differing, code), namedFiles };
}

function canShareRun(one: Rerun, other: Rerun): boolean {
  const leavesAlone = (rerun: Rerun, { pins }: Rerun): boolean =>
    Object.keys(pins).every((file) => rerun.pins[file] === pins[file] || !rerun.isActedOnBy(file));
  return leavesAlone(one, other) && leavesAlone(other, one);
}

/** One run serves all the claims that agree on each file that acts on them. */
function groupIntoRuns(reruns: readonly Rerun[]): Rerun[][] {
  const groups: Rerun[][] = [];
  for (const rerun of reruns) {
    const group = groups.find((others) => others.every((other) => canShareRun(rerun, other)));
    if (group) group.push(rerun);
    else groups.push([rerun]);
  }
  return groups;
}

/** One pass is enough, since none of these runs has a test that was written later. */
async function findFailing(
  runs: Runs,
  { trees, observed }: Stage,
  code: CodeFiles,
  group: readonly Rerun[],
): Promise<TestOutcome[]> {
  const tests = group.flatMap((rerun) => rerun.tests);
  const first = await runs.inCopy(RUNNING_AS_CLAIMED, code, scopeOf(tests));
  const suspects = tests.filter((test) => !first.passes(test));
  if (suspects.length === 0) return [];

  // It may be flaky, or need what another file's tests leave behind.
  const only = isolatedScopeOf(suspects, observed.now);
  const again = await runs.againInCopy(`${RUNNING_AS_CLAIMED}, again`, code, { only });
  const failing = suspects
    .filter((test) => !again.passes(test))
    .map((test) => ({ ...test, message: again.reasonFor(test) }));

  // A scratch test whose code has gone no longer loads, and may stop the whole program.
  const isOwn = (file: string): boolean => failing.some((test) => test.file === file);
  const neighbours = group.flatMap((rerun) => rerun.namedFiles).filter((file) => !isOwn(file));
  if (failing.length === 0 || neighbours.length === 0) return failing;
  const alone = await runs.inCopy(RUNNING_AS_CLAIMED, withPins(code, pinsOf(neighbours, trees.start)), only);
  return failing.filter((test) => !alone.passes(test));
}

/** The claimed tests that do not pass as they were written, and do not fail as they are now. */
export async function findChangedClaims(
  runs: Runs,
  claims: readonly ClaimedTests[],
  stage: Stage,
): Promise<ChangedClaims> {
  const found: ChangedClaims = { changed: [], heldIn: new Map() };
  if (claims.length === 0) return found;

  const actsOn = await findReach(runs.contents, stage, claims);
  const reruns: Rerun[] = [];
  for (const claim of claims) {
    const rerun = await findRerun(runs, stage, claim, actsOn);
    if (rerun) reruns.push(rerun);
  }

  for (const group of groupIntoRuns(reruns)) {
    const pins = Object.fromEntries(group.flatMap((rerun) => Object.entries(rerun.pins)));
    const code = withPins(stage.trees.now, pins);
    // The cause may be in a file that came later, which no edit of the test's own would show.
    const added = Object.keys(pins).filter((file) => pins[file] === null);
    const cause = added.length > 0 ? `without ${listed(added, 3)}, ` : '';
    for (const test of await findFailing(runs, stage, code, group)) {
      found.changed.push({ ...test, message: cause + test.message });
      for (const each of [test, wholeFileOf(test)]) found.heldIn.set(testKeyOf(each), code);
    }
  }
  return found;
}

/** A helper's text is private, so another clone has it only if some commit does. Today's would prove nothing. */
export async function doubtOfClaims(
  runs: Runs,
  claims: readonly ClaimedTests[],
  stage: Stage,
): Promise<string | undefined> {
  for (const claim of claims) {
    const [test] = testsHeldBy(claim, stage);
    if (!test) continue;
    const lacking = await runs.contents.lacking(claim.files);
    if (lacking.length === 0) continue;
    return `${listed(lacking, 3)} changed after ${testInWords(test)} was claimed, and no commit has the earlier text, so this clone cannot run that test as it was written. A commit after each step avoids this`;
  }
  return undefined;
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
