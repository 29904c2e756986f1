// What a goal's log says of disputes, and of a task's end.
import { Refusal } from '../protocol/refusal';
import { TESTS_CHECK, type Dispute } from '../protocol/tests';
import type { Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { checksOf } from './kind';
import type { LogEvent } from './log';

export function openDisputes({ log }: GoalFolder): Dispute[] {
  const answered = new Set(log.events.flatMap((entry) => (entry.event === 'answered' ? entry.disputes : [])));
  return log.events
    .filter((entry) => entry.event === 'disputed')
    .filter(({ id }) => !answered.has(id))
    .map(({ id, check, reason, by, agent, at }) => ({ id, check, reason, by, agent, at }));
}

/** The line that closes the open disputes that a person's decision is about. */
export function answerEvents(
  goalFolder: GoalFolder,
  version: string,
  isAnswered: (dispute: Dispute) => boolean,
): LogEvent[] {
  const disputes = openDisputes(goalFolder)
    .filter(isAnswered)
    .map(({ id }) => id);
  return disputes.length > 0 ? [{ event: 'answered', version, disputes }] : [];
}

/** Whether it is about one of these checks of a goal. One that names a test is about the check of the tests. */
export function isAboutChecks({ check }: Dispute, goal: Goal, ids: readonly string[]): boolean {
  if (check === null) return false;
  return ids.includes(checksOf(goal).some(({ id }) => id === check) ? check : TESTS_CHECK);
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
