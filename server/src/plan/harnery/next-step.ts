// The `harn` command that a governor, a plan or an item of work is waiting for. Goalpost only ever shows it.
import { JsonDocument } from '../../base/json/document';
import { arrayOf, numberOf, objectOf, stringOf } from '../../base/json/values';
import { REASON_FLAG } from '../../protocol/harn';
import { quoteForShell } from '../../protocol/shell-word';
import type { Work } from '../context';
import type { Governor } from './governor';
import { workBelow, workOf } from './work-state';

const OUTAGES = 3;

export interface NextStep {
  next: string | null;
  note: string;
}

/** With no `reason`, a verb that needs one ends in its flag, so that the line cannot run as it stands. */
export function planCommand(
  { name }: Governor,
  id: string,
  verb: 'approve' | 'reject' | 'retry',
  reason?: string,
): string {
  const line = `harn governor plan ${verb} ${quoteForShell(name)} ${quoteForShell(id)}`;
  if (verb === 'approve') return line;

  return reason === undefined ? `${line} ${REASON_FLAG}` : `${line} ${REASON_FLAG} ${quoteForShell(reason)}`;
}

function runStep({ name }: Governor): NextStep {
  return { next: `harn governor run ${quoteForShell(name)}`, note: '' };
}

function noStep(note: string): NextStep {
  return { next: null, note };
}

function approvalStep(approval: string): NextStep {
  return { next: `harn approval approve ${quoteForShell(approval)}`, note: 'Or deny it.' };
}

/** What a person must do for an item. Undefined where running the governor will do it, or nothing can. */
export function workStep(governor: Governor, id: string, work: Work): NextStep | undefined {
  const automation = objectOf(governor.object(governor.intentPath).automation);
  const step = (verb: string, note: string): NextStep => ({
    next: `harn work ${verb} ${quoteForShell(id)}`,
    note,
  });
  const { action, reason = '', approval = '' } = work;

  if (action === 'resolve_approval') return approvalStep(approval);
  if (action === 'review' && !automation.accept_passing_proof) {
    return step('accept', 'Its attempt passed. Accept it, or send it back with `harn work reopen`.');
  }
  if (action === 'resume' && automation.resume_approved === false) {
    return step('run', 'Its approval is decided.');
  }
  if (action !== 'retry' || automation.retry_blocked) return undefined;

  return work.retryLacksTeam
    ? step('reopen', `${reason} A retry would run without the team, so reopen it for the governor to run.`)
    : step('retry', reason);
}

/** Harnery's own order. Any work that the governor can start comes before all of these. */
const WAITS_FOR_PERSON = ['resolve_approval', 'review', 'resume', 'retry'];

/** The step that the active work calls for, once no plan waits for anything. */
export function governorStep(governor: Governor): NextStep {
  const root = governor.activeRoot();
  const work = [...workBelow(governor, root !== undefined && governor.hasWork(root) ? [root] : [])];
  const open = work.map(([id, item]) => ({ id, ...item, step: workStep(governor, id, item) }));
  if (open.some(({ action, step }) => ['run', ...WAITS_FOR_PERSON].includes(action) && !step)) {
    return runStep(governor);
  }

  const waiting = WAITS_FOR_PERSON.flatMap(
    (wanted) => open.find(({ action }) => action === wanted)?.step ?? [],
  );
  if (waiting[0]) return waiting[0];
  if (open.some(({ state }) => state === 'running')) return noStep('Its work is running.');

  const cancelled = open.find(({ state }) => state === 'cancelled');
  if (cancelled) {
    return {
      next: `harn work reopen ${quoteForShell(cancelled.id)}`,
      note: 'Nothing is planned past cancelled work.',
    };
  }

  const isDone = open[0]?.state === 'succeeded' && !governor.object(governor.intentPath).mission;
  return isDone ? noStep('Its final outcome is accepted.') : runStep(governor);
}

function hasWorkMoved(governor: Governor, id: string): boolean {
  const { prior_root_work_id: root, trigger_fingerprint: fingerprint } = governor.request(id);
  const [, , listed] = arrayOf(new JsonDocument(stringOf(fingerprint) ?? '').value);
  const isSame = ([work, state, action, , events]: unknown[]): boolean => {
    const now = workOf(governor, String(work));
    return (
      now.state === state && now.action === action && governor.workEvents(String(work)).length === events
    );
  };
  return root !== governor.activeRoot() || !arrayOf(listed).map(arrayOf).every(isSame);
}

/** Why Harnery would refuse to retry a plan that needs attention. */
function retryObstacle(governor: Governor, id: string): string | undefined {
  const ids = governor.planIds();
  const most = numberOf(governor.policy().max_replans) ?? 5;
  if (ids.at(-1) !== id) return 'Only the latest plan can be retried.';
  if (ids.length >= most) return `All ${most} of the policy's replans are used.`;
  return hasWorkMoved(governor, id)
    ? 'The active work has changed since, so the governor will plan anew.'
    : undefined;
}

function planningObstacle(governor: Governor): string | undefined {
  const classes = governor
    .planIds()
    .map((id) => governor.status(id))
    .map(({ status, event }) => (status === 'failed' ? event?.class : undefined));
  if (classes.at(-1) === 'environment') {
    return 'Planning is blocked: the planner could not start, and running again will not clear that.';
  }
  const isOut = classes.length >= OUTAGES && classes.slice(-OUTAGES).every((each) => each === 'upstream');
  return isOut ? 'Planning is blocked: an outside service failed three plans in a row.' : undefined;
}

export function nextStep(governor: Governor, id: string, approvable: boolean): NextStep {
  const { status, event } = governor.status(id);
  const withReason = (verb: 'reject' | 'retry'): NextStep => ({
    next: planCommand(governor, id, verb),
    note: 'Add your reason for the planner.',
  });

  if (status === 'completed') return noStep('The mission is complete. `harn work reopen` undoes that.');
  if (governor.isRunning()) return noStep('The governor is running.');
  if (status === 'awaiting_approval') return approvalStep(stringOf(event?.approval_id) ?? '');
  if (status === 'proposed') {
    return approvable ? { next: planCommand(governor, id, 'approve'), note: '' } : withReason('reject');
  }

  const obstacle = status === 'attention' ? retryObstacle(governor, id) : planningObstacle(governor);
  if (obstacle) return noStep(obstacle);
  if (status === 'attention') return withReason('retry');
  if (governor.planIds().at(-1) !== id) return noStep('');

  return status === 'resumable' ? runStep(governor) : governorStep(governor);
}
