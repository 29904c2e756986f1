// The `harn` command that a plan is waiting for. Goalpost only ever shows it.
import { quoteForShell } from '../../host/shell-word';
import { JsonDocument } from '../../json/document';
import { arrayOf, numberOf, stringOf } from '../../json/values';
import type { Governor } from './governor';
import { workOf } from './work-state';

const OUTAGES = 3;

export function planCommand({ name }: Governor, id: string, verb: string, reason?: string): string {
  return `harn governor plan ${verb} ${quoteForShell(name)} ${quoteForShell(id)}${reason === undefined ? '' : ` --reason ${quoteForShell(reason)}`}`;
}

export function runCommand({ name }: Governor): string {
  return `harn governor run ${quoteForShell(name)}`;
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

export function nextStep(
  governor: Governor,
  id: string,
  approvable: boolean,
): { next: string | null; note: string } {
  const { status, event } = governor.status(id);
  const nothing = (note: string): { next: null; note: string } => ({ next: null, note });
  if (status === 'completed') return nothing('The mission is complete. `harn work reopen` undoes that.');
  if (governor.isRunning()) return nothing('The governor is running.');
  if (status === 'awaiting_approval') {
    return {
      next: `harn approval approve ${quoteForShell(stringOf(event?.approval_id) ?? '')}`,
      note: 'Or deny it.',
    };
  }
  if (status === 'proposed') {
    return {
      next: approvable ? planCommand(governor, id, 'approve') : planCommand(governor, id, 'reject', '<text>'),
      note: '',
    };
  }
  const obstacle = status === 'attention' ? retryObstacle(governor, id) : planningObstacle(governor);
  if (obstacle) return nothing(obstacle);
  return {
    next: status === 'attention' ? planCommand(governor, id, 'retry', '<text>') : runCommand(governor),
    note: '',
  };
}
