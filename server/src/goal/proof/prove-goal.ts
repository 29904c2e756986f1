// The one way to prove a goal: run its checks, then under the lock confirm that nothing moved, and plan the receipt.
import { basename, join } from 'node:path';
import { textDigest } from '../../base/json/canonical';
import { gitStateOf } from '../../base/store/repository';
import type { Change } from '../../base/write/changes';
import { unsavedIn } from '../../base/write/commit';
import { isoSecond } from '../../protocol/dates';
import type { RunControls } from '../../protocol/operations';
import type { Decision, Easing } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { ReceiptSubject } from '../evidence/evidence';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { evidenceFor, findingsIn, kindOf, type RunRequest } from '../kind';
import { planLogLines, planSnapshot } from '../record-changes';
import { refuseUnsavedInputs, requireContent, requireLog } from '../require';
import type { ClaimRequest, PlannedClaims } from '../steps';
import { loadTopicWithEvidence } from './currency';
import { easingsUpTo } from './easing-history';
import { isOfTask, type Predicate, receiptFile } from './receipt';
import { receiptsOf } from './receipts';
import {
  type CheckRun,
  decideRun,
  observeInputs,
  runChecks,
  writtenBetween,
  writtenInWords,
} from './run-checks';

export interface PlannedProof {
  run: CheckRun;
  decision: Decision;
  eased: Easing[];
  /** The receipt's path. Empty where none is to be written. */
  receipt: string;
  claims?: PlannedClaims | undefined;
  /** Empty where the version's latest receipt already says all this. */
  changes: Change[];
}

export interface ProofRequest extends RunRequest, ClaimRequest {
  /** Write no receipt unless it is met. */
  onlyIfMet?: boolean | undefined;
  /** Take up the claims that are asked for or ticked. */
  takesClaims?: boolean;
  /** Keep the latest receipt if it differs only in its time and its commit. */
  keepLatest?: boolean | undefined;
}

async function refuseIfMoved(topic: GoalFolder, { goal, start }: CheckRun): Promise<void> {
  const refuse = (what: string): never => {
    throw new Refusal(
      `No receipt was written, because these changed while the checks ran: ${what}`,
      'changed',
    );
  };
  if (topic.saved?.id !== goal.id) refuse('goal.json.');
  if (!start) return evidenceFor(topic, goal).load();

  const written = writtenBetween(start, await observeInputs(topic, goal));
  if (written.ofTopic.length + written.ofCode.length > 0) refuse(writtenInWords(written));
}

function subjectsOf(topic: GoalFolder, goal: Goal, snapshots: readonly Change[]): ReceiptSubject[] {
  const written = snapshots.at(-1);
  const snapshot =
    written?.action === 'create' ? written.text : requireContent(topic, goal.id).document.source;
  const name = topic.paths.shown(topic.paths.snapshot(goal.id));
  return [{ name, digest: textDigest(snapshot), id: undefined }, ...evidenceFor(topic, goal).subjects()];
}

/** With an empty range Prettier leaves a file alone, so the project's format check passes a compact receipt. */
function planPrettierOff({ workspace, paths }: GoalFolder): Change[] {
  const path = join(paths.proofs, '.prettierrc');
  return workspace.host.statOf(path) ? [] : [{ action: 'create', path, text: '{ "rangeEnd": 0 }\n' }];
}

function planReceipt(
  run: CheckRun,
  git: Predicate['git'],
  { keepLatest, onlyIfMet, reuse = false }: ProofRequest,
): PlannedProof {
  const { topic, goal } = run;
  const decision = decideRun(run, { stored: reuse });
  const eased = easingsUpTo(topic, goal.id);
  if (onlyIfMet && decision.verdict !== 'met') return { run, decision, eased, receipt: '', changes: [] };

  const exclusions = findingsIn(topic)?.exclusions(goal) ?? [];
  const snapshots = planSnapshot(topic, goal);
  const subjects = subjectsOf(topic, goal, snapshots);

  const receiptAt = ({
    at,
    sequence,
    git,
  }: Pick<Predicate, 'at' | 'sequence' | 'git'>): { path: string; text: string } => {
    const { name, text } = receiptFile(subjects, { ...decision, at, sequence, git, exclusions, eased });
    return { path: join(topic.paths.proofs, name), text };
  };
  const at = isoSecond(topic.workspace.now());
  const last = receiptsOf(topic).findLast(({ version }) => version === goal.id);
  if (
    last &&
    !last.fault &&
    receiptAt(keepLatest ? last : { at, git, sequence: last.sequence }).path === last.path
  ) {
    return { run, decision, eased, receipt: last.path, changes: snapshots };
  }

  const { path, text } = receiptAt({ at, git, sequence: (last?.sequence ?? 0) + 1 });
  return {
    run,
    decision,
    eased,
    receipt: path,
    changes: [
      ...snapshots,
      ...(isOfTask(decision) ? planPrettierOff(topic) : []),
      { action: 'create', path, text },
    ],
  };
}

/**
 * `goal` is goal.json, known to be the current version. The commands run at once. `planUnderLock` does the rest,
 * given the topic once it is locked and read again.
 */
export async function proveGoal(
  topic: GoalFolder,
  goal: Goal,
  request: ProofRequest,
  controls: RunControls,
): Promise<{ run: CheckRun; planUnderLock: (locked: GoalFolder) => Promise<PlannedProof> }> {
  const requireInputs = (opened: GoalFolder): void => {
    requireLog(opened);
    refuseUnsavedInputs(opened);
    findingsIn(opened)?.require([goal.id]);

    // An editor saves the code between a dry run and the real one.
    const [unsaved] = controls.dryRun ? [] : evidenceFor(opened, goal).unsaved();
    if (unsaved !== undefined) throw unsavedIn(basename(unsaved), unsaved);
  };
  requireInputs(topic);

  const run = await runChecks(topic, goal, request, controls);
  if (controls.signal?.aborted) throw new Refusal('Cancelled, so no receipt was written.');

  // Git is asked after the commands and before `refuseIfMoved`, so its answer is about the code that they ran on.
  const git = await gitStateOf(topic.workspace, topic.folder);

  const planUnderLock = async (locked: GoalFolder): Promise<PlannedProof> => {
    await refuseIfMoved(locked, run);
    const withEvidence = await loadTopicWithEvidence(locked.workspace, locked.folder);
    requireInputs(withEvidence);
    const latest = { ...run, topic: withEvidence };
    const { steps } = kindOf(withEvidence, goal);
    if (!request.takesClaims || !steps?.checkOf(goal)) return planReceipt(latest, git, request);

    const claims = await steps.planClaims(
      withEvidence,
      goal,
      decideRun(latest, { stored: request.reuse === true }),
      request,
    );
    const planned = planReceipt({ ...latest, pending: claims.events }, git, request);
    return {
      ...planned,
      claims,
      changes: [...claims.changes, ...planLogLines(withEvidence, claims.events), ...planned.changes],
    };
  };
  return { run, planUnderLock };
}
