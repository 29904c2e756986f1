// The end of a task. It ends as met only on a receipt, which the log's last line names.
import { basename } from 'node:path';
import { commitThatAdded, gitLine } from '../../base/store/repository';
import type { Change } from '../../base/write/changes';
import { commandFolder } from '../../goal/checks/command-folder';
import { observeCode } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { evidenceFor, type RunRequest } from '../../goal/kind';
import { finishOf, openDisputes, refuseFinished } from '../../goal/life';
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

/** The changes that end it, given the topic once it is locked and read again. */
export type PlanFinish = (locked: GoalFolder) => Promise<Change[]>;

export function planAbandon(topic: GoalFolder): Change[] {
  refuseFinished(topic);
  return planLogLines(topic, [
    { event: 'finished', version: requireCurrent(topic), as: 'abandoned', receipt: null },
  ]);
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
  if (!goal || receipt?.verdict !== 'met') return undefined;

  refuseOpenDecisions(topic);

  const evidence = evidenceFor(topic, goal);
  const { workspace } = topic;
  const folder = commandFolder(topic, goal);
  const added = await commitThatAdded(workspace, receipt.path);
  const commit = await gitLine(workspace.host, folder, 'rev-parse', '--verify', added ?? 'HEAD');
  if (commit === undefined) return undefined;

  const { fingerprint } = await observeCode(workspace, { folder, commit });
  const isCommitted =
    fingerprint.value !== undefined && fingerprint.value === evidence.fingerprintIn(receipt).value;
  return isCommitted ? (locked) => Promise.resolve(planFinishOn(locked, goal, receipt.path)) : undefined;
}

/** It is finished, or was proved met and needs only a new task to finish it. */
export function hasEnded(topic: GoalFolder): boolean {
  return (
    finishOf(topic) !== undefined ||
    latestIntactReceipt(topic, topic.lineage.current ?? '')?.verdict === 'met'
  );
}
