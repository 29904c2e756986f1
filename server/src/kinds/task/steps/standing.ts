// How a task's steps stand, from its log, its plan's file and the last run of its tests.
import { relative, sep } from 'node:path';
import { sha256 } from '../../../base/json/canonical';
import { readObjects } from '../../../base/store/repository';
import type { ClaimedTests } from '../../../change/comparison';
import type { StartingCode } from '../../../change/starting-code';
import { testKeyOf } from '../../../change/test-results';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { checksOf } from '../../../goal/kind';
import { type Claim, type LogEvent, readLog } from '../../../goal/log';
import { latestIntactReceipt } from '../../../goal/proof/receipts';
import { storedRuns } from '../../../goal/proof/results';
import { type CheckResult, type CheckState, statusOfSteps } from '../../../protocol/proof';
import { isDone, progressInWords } from '../../../protocol/steps';
import type { ClaimsResult, TestId, TestsResult } from '../../../protocol/tests';
import { claimsIn, idOfClaim, knownStepsOf, stepRecordsIn } from './history';
import { planOf, withWords } from './plan';
import { hasEditedPlan, savedPlanOf } from './plan-file';
import { decideSteps, ownersOf, stepsByWords } from './states';

/** A claim, with those of its tests whose text it pins. */
interface Pin {
  id: string;
  claim: Claim;
  tests: TestId[];
}

/** A test stays as its first claim had it, whichever step takes it. A dropped step pins nothing. */
export function claimPinsOf(topic: GoalFolder, goal: Goal): Pin[] {
  return topic.derive(`pins ${goal.id}`, () => {
    const steps = knownStepsOf(topic, goal);
    const byWords = stepsByWords(steps);
    const owners = ownersOf(steps, stepRecordsIn(topic.log.events));
    const unpinned = new Set([...owners].filter(([, { step }]) => step).map(([key]) => key));

    return claimsIn(topic.log.events)
      .filter(({ words }) => byWords.has(words))
      .map((claim) => ({ claim, tests: claim.tests.filter((test) => unpinned.delete(testKeyOf(test))) }))
      .filter(({ tests }) => tests.length > 0)
      .map(({ claim, tests }) => ({
        id: sha256(JSON.stringify([idOfClaim(claim), tests])).slice(0, 12),
        claim,
        tests,
      }));
  });
}

/** Where the base is still what the task began on, nothing of it has landed. */
async function findLandedTests(
  { workspace, paths }: GoalFolder,
  top: string,
  start: StartingCode,
): Promise<Set<string>> {
  if (start.baseCommit === undefined || start.isAsRecorded) return new Set();
  const name = `${start.baseCommit}:${relative(top, paths.log).replaceAll(sep, '/')}`;
  const [log] = await readObjects(workspace.host, top, [name]);
  return new Set(claimsIn(readLog(log?.toString() ?? '').events).map(idOfClaim));
}

/** Undefined for a task with no plan. */
export async function claimedTestsOf(
  topic: GoalFolder,
  goal: Goal,
  top: string,
  start: StartingCode,
): Promise<ClaimedTests[] | undefined> {
  if (!planOf(goal)) return undefined;
  const landed = await findLandedTests(topic, top, start);
  return claimPinsOf(topic, goal).map(({ id, claim, tests }) => ({
    id,
    tests,
    files: claim.files,
    namedFiles: claim.pinned,
    acceptances: claim.acceptances,
    isLanded: landed.has(idOfClaim(claim)),
    code: () => start.withPinned(claim),
  }));
}

/** A claim that was made on the very code of a run needs no other. */
export function isOutdated(
  topic: GoalFolder,
  goal: Goal,
  { claims }: TestsResult,
  fingerprint: string | undefined,
): boolean {
  if (!claims) return false;
  const pins = claimPinsOf(topic, goal);
  const ids = new Set(pins.map(({ id }) => id));
  const known = new Set(claims.ids);
  const isUnknown = ({ id, claim }: Pin): boolean => !known.has(id) && claim.code !== fingerprint;
  return pins.some(isUnknown) || claims.ids.some((id) => !ids.has(id));
}

function lastShown(topic: GoalFolder, goal: Goal): ClaimsResult | undefined {
  const runs = storedRuns(topic, goal, checksOf(goal)[0]?.verify ?? '').map(({ result }) => result);
  const proved = latestIntactReceipt(topic, goal.id)?.checks ?? [];
  return [...proved, ...runs].findLast(({ tests }) => tests?.claims)?.tests?.claims;
}

/** By the words of each. */
export function ticksIn(topic: GoalFolder, goal: Goal): Set<string> {
  const { written = [], steps = [] } = savedPlanOf(topic, goal) ?? {};
  return new Set(withWords(steps).flatMap(({ words }, at) => (written[at]?.isTicked ? words : [])));
}

export function decideStepsCheck(
  topic: GoalFolder,
  goal: Goal,
  tests: CheckState | undefined,
  pending: readonly LogEvent[],
): CheckResult {
  const known = knownStepsOf(topic, goal);
  const records = stepRecordsIn([...topic.log.events, ...pending]);
  const shown = tests?.tests?.claims;
  const ticks = ticksIn(topic, goal);
  const steps = decideSteps(known, records, shown ?? lastShown(topic, goal), shown !== undefined).map(
    (step, at) => (ticks.has(known[at]?.words ?? '') ? { ...step, ticked: true as const } : step),
  );

  const status = statusOfSteps(steps);
  const isDraft = hasEditedPlan(topic, goal);
  return {
    // To meet the plan as it was says nothing of the plan as it is.
    status: isDraft && status === 'met' ? 'unknown' : status,
    observed: steps.filter(isDone).length,
    note: progressInWords(steps) + (isDraft ? ', and the plan has an edit that is not recorded' : ''),
    steps,
  };
}
