// A task is over once it is on the target with a met receipt, whether or not anyone finished it.
import { relative, sep } from 'node:path';
import { gitLine, hasCommit, readObjects } from '../../base/store/repository';
import { isMadeOn } from '../../change/own-commits';
import { findTarget } from '../../change/target';
import { commandFolder, workTreeFor } from '../../goal/checks/command-folder';
import { observeCode } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { evidenceFor } from '../../goal/kind';
import { openDisputes } from '../../goal/life';
import { easedVersions } from '../../goal/proof/eased-by';
import type { Receipt } from '../../goal/proof/receipt';
import { latestIntactReceipt } from '../../goal/proof/receipts';
import { ifRefused } from '../../protocol/refusal';
import { planOf } from './steps/plan';
import { requireTask } from './task';

/** Whether one of these commits has the code that a receipt is for. */
export async function isForCodeOf(
  topic: GoalFolder,
  goal: Goal,
  receipt: Receipt,
  commits: readonly string[],
): Promise<boolean> {
  const wanted = evidenceFor(topic, goal).fingerprintIn(receipt).value;
  const folder = commandFolder(topic, goal);
  for (const commit of wanted === undefined ? [] : new Set(commits)) {
    const { fingerprint } = await observeCode(topic.workspace, {
      folder,
      commit,
      without: planOf(goal)?.file,
    });
    if (fingerprint.value === wanted) return true;
  }
  return false;
}

/** Nobody reviews work on the target itself, so there the receipt must be for a commit's code, with nothing left to decide. */
async function isSettledHere(
  topic: GoalFolder,
  goal: Goal,
  receipt: Receipt,
  top: string,
  path: string,
): Promise<boolean> {
  if (openDisputes(topic).length > 0 || easedVersions(topic).some(({ by }) => by !== 'person')) return false;
  const { host } = topic.workspace;
  const { commit } = requireTask(topic, goal).baseline;
  const sinceStart = (await hasCommit(host, top, commit)) ? [`^${commit}`] : [];
  const added = await gitLine(
    host,
    top,
    'rev-list',
    '--reflog',
    '--full-history',
    '--max-count=10',
    'HEAD',
    ...sinceStart,
    '--',
    path,
  );
  return isForCodeOf(topic, goal, receipt, [
    ...(added?.match(/\w+/g) ?? []),
    receipt.git?.commit ?? 'HEAD',
    'HEAD',
  ]);
}

export async function findLanding(topic: GoalFolder): Promise<Receipt | undefined> {
  const { workspace, saved: goal, lineage } = topic;
  const { host } = workspace;
  const receipt = goal && goal.id === lineage.current ? latestIntactReceipt(topic, goal.id) : undefined;
  const top = workTreeFor(topic);
  if (!goal || receipt?.verdict !== 'met' || top === undefined || !workspace.trusted) return undefined;

  const target = await findTarget(workspace, top).catch(ifRefused);
  if (!target) return undefined;
  const path = relative(top, receipt.path).replaceAll(sep, '/');
  const refs = [...target.refs, ...(target.isCheckedOut ? ['HEAD'] : [])];
  const found = await readObjects(
    host,
    top,
    refs.map((ref) => `${ref}:${path}`),
  );
  if (!found.some(Boolean)) return undefined;

  const { branch } = target;
  const added = branch && (await gitLine(host, top, 'rev-list', '--max-count=1', branch, '--', path));
  const isMadeHere = branch && added && (await isMadeOn(host, top, branch, added));
  return !isMadeHere || (await isSettledHere(topic, goal, receipt, top, path)) ? receipt : undefined;
}
