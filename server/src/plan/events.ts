import { stringOf, type JsonObject } from '../json/values';

const ENDINGS = ['plan.rejected', 'plan.retry_requested', 'plan.attention', 'plan.failed'];

function namesOf(events: readonly JsonObject[]): string[] {
  return events.map(({ event }) => stringOf(event) ?? '');
}

export function planStatus(events: readonly JsonObject[]): string {
  const names = namesOf(events);
  if (names.lastIndexOf('plan.completed') > names.lastIndexOf('plan.reopened')) return 'completed';
  if (names.includes('plan.applied')) return 'applied';
  return ENDINGS.find((ending) => ending === names.at(-1))?.slice('plan.'.length) ?? 'proposed';
}

export function appliedRoot(events: readonly JsonObject[]): string | undefined {
  return stringOf(events.findLast(({ event }) => event === 'plan.applied')?.root_work_id);
}

/** Whether work stood accepted at a time, or stands accepted now. */
export function succeeded(events: readonly JsonObject[], until = Infinity): boolean {
  const names = namesOf(events.filter(({ ts }) => !(Date.parse(stringOf(ts) ?? '') > until)));
  return (
    names.findLast((name) => ['work.accepted', 'work.cancelled', 'work.reopened'].includes(name)) ===
    'work.accepted'
  );
}

export function workState(events: readonly JsonObject[]): string {
  if (succeeded(events)) return 'succeeded';
  const last = events.findLast(
    ({ event, state }) => state !== undefined || event === 'work.cancelled' || event === 'work.reopened',
  );
  return stringOf(last?.state) ?? stringOf(last?.event)?.slice('work.'.length) ?? 'created';
}
