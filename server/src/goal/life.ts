// What a goal's log says of disputes, and of a task's end.
import { Refusal } from '../protocol/refusal';
import type { Dispute } from '../protocol/tests';
import type { GoalFolder } from './goal-folder';
import type { LogEvent } from './log';

export function openDisputes({ log }: GoalFolder): Dispute[] {
  const answered = new Set(log.events.flatMap((entry) => (entry.event === 'answered' ? entry.disputes : [])));
  return log.events
    .filter((entry) => entry.event === 'disputed')
    .filter(({ id }) => !answered.has(id))
    .map(({ id, check, reason, by, agent, at }) => ({ id, check, reason, by, agent, at }));
}

/** The line that closes every open dispute. Only a person's decision does that. */
export function answerEvents(goalFolder: GoalFolder, version: string): LogEvent[] {
  const disputes = openDisputes(goalFolder).map(({ id }) => id);
  return disputes.length > 0 ? [{ event: 'answered', version, disputes }] : [];
}

export function finishOf({ log }: GoalFolder): (LogEvent & { event: 'finished' }) | undefined {
  return log.events.findLast((entry) => entry.event === 'finished');
}

export function refuseFinished(goalFolder: GoalFolder): void {
  const finish = finishOf(goalFolder);
  if (!finish) return;
  throw new Refusal(
    `${goalFolder.name} is finished, as ${finish.as}. \`goalpost start\` begins another task.`,
  );
}
