// What a goal's log says: up to a version, of disputes, and of a task's end.
import { Refusal } from '../protocol/refusal';
import { TESTS_CHECK, type Dispute } from '../protocol/tests';
import type { Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { linkOf, withoutSelfLink } from './history';
import { checksOf } from './kind';
import type { Log, LogEvent } from './log';

/** Each line of the log, with the place in the lineage of the step that was current when it was written. */
function placed(goalFolder: GoalFolder): { entry: Log['events'][number]; place: number }[] {
  return goalFolder.derive('placed', () => {
    const { steps } = goalFolder.lineage;
    const places = new Map(steps.map(({ version }, place) => [version, place] as const).reverse());
    let place = -1;
    return goalFolder.log.events.map((entry) => {
      if (entry.event === 'minted') {
        do place++;
        while (place < steps.length && linkOf(steps[place] ?? entry) !== linkOf(withoutSelfLink(entry)));
        places.set(entry.version, place);
      }
      return { entry, place: places.get(entry.version) ?? 0 };
    });
  });
}

/** The decisions that had been made by the time a version was last current. The current one, and a draft, hear every branch. */
export function eventsUpTo(goalFolder: GoalFolder, version: string): Log['events'] {
  const { lineage } = goalFolder;
  const until =
    version === lineage.current || !lineage.has(version) ? Infinity : lineage.placeOf(lineage.step(version));
  const decisions = goalFolder.derive('decisions', () =>
    placed(goalFolder).filter(({ entry }) => ['excluded', 'included', 'judged'].includes(entry.event)),
  );
  return decisions.filter(({ place }) => place <= until).map(({ entry }) => entry);
}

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
