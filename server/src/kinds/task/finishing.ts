// The end of a task. It ends as met only on a receipt, which the log's last line names.
import { basename } from 'node:path';
import { commitThatAdded } from '../../base/store/repository';
import type { Change } from '../../base/write/changes';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import type { RunRequest } from '../../goal/kind';
import { finishOf, openDisputes, refuseFinished } from '../../goal/life';
import { lacksPerson } from '../../goal/person';
import { easedVersions } from '../../goal/proof/eased-by';
import { proveGoal } from '../../goal/proof/prove-goal';
import { latestIntactReceipt } from '../../goal/proof/receipts';
import { decideRun } from '../../goal/proof/run-checks';
import { planLogLines } from '../../goal/record-changes';
import { requireCurrent } from '../../goal/require';
import type { RunControls } from '../../protocol/operations';
import type { Decision } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { listed } from '../../protocol/text';
import { isForCodeOf } from './landing';
import { hasEditedPlan } from './steps/plan-file';

/** The changes that end it, given the topic once it is locked and read again. */
export type PlanFinish = (locked: GoalFolder) => Promise<Change[]>;

/** A person's word may follow anyone else's, and confirms it. */
export function planAbandon(topic: GoalFolder): Change[] {
  if (!mayConfirmAbandoning(topic)) refuseFinished(topic);
  const version = requireCurrent(topic);
  return planLogLines(topic, [
    {
      event: 'finished',
      version,
      as: 'abandoned',
      receipt: null,
      ...(lacksPerson(topic) && { agent: true }),
    },
  ]);
}

export function mayConfirmAbandoning(topic: GoalFolder): boolean {
  return finishOf(topic)?.agent === true && !lacksPerson(topic);
}

/** A page has buttons for these, and a shell needs the commands. */
function refuseToFinish({ workspace }: GoalFolder, why: string[], inShell: string): never {
  throw new Refusal([...why, ...(workspace.live ? [] : [inShell])].join(' '));
}

/** Once it is finished nobody is asked about these again. */
function refuseOpenDecisions(topic: GoalFolder): void {
  if (openDisputes(topic).length > 0) {
    const why = `The task ${topic.name} has a dispute that waits for a person's answer.`;
    refuseToFinish(topic, [why], 'Read it with `goalpost status`; `goalpost dispute --dismiss` closes it.');
  }
  if (easedVersions(topic).some(({ by }) => by !== 'person')) {
    const why = `The task ${topic.name} was eased, and no person has confirmed that.`;
    refuseToFinish(topic, [why], 'Read it with `goalpost status`; `goalpost accept` confirms it.');
  }
}

function planFinishOn(topic: GoalFolder, goal: Goal, receipt: string): Change[] {
  refuseFinished(topic);
  refuseOpenDecisions(topic);
  if (topic.saved?.id !== goal.id) throw new Refusal('The goal has just changed. Try again.', 'changed');
  return planLogLines(topic, [
    { event: 'finished', version: goal.id, as: 'met', receipt: basename(receipt) },
  ]);
}

function refuseUnlessMet(
  topic: GoalFolder,
  { verdict, checks }: Decision,
  warnings: readonly string[],
): void {
  if (verdict === 'met') return;
  const open = checks.filter(({ status }) => status !== 'met').map(({ id, note }) => `${id}: ${note}`);
  const state = verdict === 'unmet' ? 'is not met' : 'is not known to be met';
  const wayOn = 'Go on with it, and see `goalpost checks`; or give it up with `goalpost finish --abandon`.';
  refuseToFinish(topic, [`The task ${topic.name} ${state} (${listed(open, 3)}).`, ...warnings], wayOn);
}

/** Refuses unless the task is met on today's code. What has been run on that code is not run again. */
export async function prepareFinish(
  topic: GoalFolder,
  goal: Goal,
  request: RunRequest,
  controls: RunControls,
): Promise<PlanFinish> {
  refuseOpenDecisions(topic);
  const { run, planUnderLock } = await proveGoal(
    topic,
    goal,
    { ...request, reuse: true, keepLatest: true },
    controls,
  );
  refuseUnlessMet(topic, decideRun(run, { stored: true }), run.warnings);

  return async (locked) => {
    const { decision, receipt, changes } = await planUnderLock(locked);
    refuseUnlessMet(locked, decision, []);
    return [...changes, ...planFinishOn(locked, goal, receipt)];
  };
}

/** Undefined unless its latest receipt says met, and is committed. Later work is then no longer this task's. */
export async function prepareFinishOfCommitted(topic: GoalFolder): Promise<PlanFinish | undefined> {
  const goal = topic.saved;
  const receipt = goal && goal.id === topic.lineage.current ? latestIntactReceipt(topic, goal.id) : undefined;
  if (!goal || receipt?.verdict !== 'met' || hasEditedPlan(topic, goal)) return undefined;

  refuseOpenDecisions(topic);

  const added = await commitThatAdded(topic.workspace, receipt.path);
  const isCommitted = await isForCodeOf(topic, goal, receipt, [added ?? 'HEAD']);
  return isCommitted ? (locked) => Promise.resolve(planFinishOn(locked, goal, receipt.path)) : undefined;
}

/** Of a task as the target has it. */
export function hasEnded(topic: GoalFolder): boolean {
  return (
    finishOf(topic) !== undefined ||
    latestIntactReceipt(topic, topic.lineage.current ?? '')?.verdict === 'met'
  );
}
