// Reads the status of a plan, or of work, from Harnery's events.
import { stringOf, type JsonObject } from '../base/json/values';

const ENDINGS = ['rejected', 'retry_requested', 'attention', 'failed'];
/** The statuses in which a plan still waits for something. */
export const PENDING = ['proposed', 'interrupted', 'awaiting_approval', 'resumable'];

export function lastEvent(events: readonly JsonObject[], ...names: string[]): JsonObject | undefined {
  return events.findLast(({ event }) => names.includes(stringOf(event) ?? ''));
}

export interface PlanStatus {
  status: string;
  /** The event that decides it, if one does. */
  event: JsonObject | undefined;
}

export function planStatus(
  events: readonly JsonObject[],
  hasProposal: boolean,
  isDecided: (approval: string) => boolean,
): PlanStatus {
  const completed = lastEvent(events, 'plan.completed');
  const applied = lastEvent(events, 'plan.applied');
  const last = events.at(-1);
  const undone = lastEvent(events, 'plan.completed', 'plan.reopened');
  const parked = lastEvent(events, 'plan.awaiting_approval', 'plan.resumed');
  const ending = ENDINGS.find((each) => last?.event === `plan.${each}`);
  if (completed) return { status: undone === completed ? 'completed' : 'reopened', event: undone };
  if (applied) return { status: 'applied', event: applied };
  if (ending) return { status: ending, event: last };
  if (parked?.event === 'plan.awaiting_approval') {
    return {
      status: isDecided(stringOf(parked.approval_id) ?? '') ? 'resumable' : 'awaiting_approval',
      event: parked,
    };
  }
  return hasProposal ? { status: 'proposed', event: undefined } : { status: 'interrupted', event: last };
}

export function appliedRoot(events: readonly JsonObject[]): string | undefined {
  return stringOf(lastEvent(events, 'plan.applied')?.root_work_id);
}

/** The last of the events by which a person ends or reopens work. */
export function lastRuling(events: readonly JsonObject[]): JsonObject | undefined {
  return lastEvent(events, 'work.accepted', 'work.cancelled', 'work.reopened');
}

/** Whether work stood accepted at a time, or stands accepted now. */
export function succeeded(events: readonly JsonObject[], until = Infinity): boolean {
  return (
    lastRuling(events.filter(({ ts }) => !(Date.parse(stringOf(ts) ?? '') > until)))?.event ===
    'work.accepted'
  );
}
