// What a goal's log says: up to a version, of disputes, and of a task's end.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../protocol/refusal';
import { type Dispute, TESTS_CHECK } from '../protocol/tests';
import type { Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { linkOf, withoutSelfLink } from './history';
import { checksOf, kindOf } from './kind';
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

type Finished = LogEvent & { event: 'finished' };

export function loggedFinishOf({ log }: GoalFolder): Finished | undefined {
  return log.events.findLast((entry) => entry.event === 'finished');
}

/** By folder: how a task ended by reaching the target, as git last told. */
function landings({ workspace }: GoalFolder): Map<string, Finished | undefined> {
  return workspace.answers('landings');
}

/** Asks git whether a task has reached the target. If that is news, whatever was derived is dropped. */
export async function observeLanding(topic: GoalFolder): Promise<void> {
  const { workspace, folder } = topic;
  const mayLand = workspace.commit === undefined && !loggedFinishOf(topic);
  const receipt = mayLand ? await kindOf(topic, topic.saved).findLanding?.(topic) : undefined;
  const landing: Finished | undefined = receipt && {
    event: 'finished',
    version: receipt.version,
    as: 'met',
    receipt: basename(receipt.path),
  };

  const isNews = !isDeepStrictEqual(landings(topic).get(folder), landing);
  landings(topic).set(folder, landing);
  if (isNews) workspace.invalidate();
}

/** By its log, or else by having reached the target. */
export function finishOf(topic: GoalFolder): Finished | undefined {
  return loggedFinishOf(topic) ?? landings(topic).get(topic.folder);
}

export function refuseFinished(goalFolder: GoalFolder): void {
  const finish = finishOf(goalFolder);
  if (!finish) return;
  throw new Refusal(
    `${goalFolder.name} is finished, as ${finish.as}. \`goalpost start\` begins another task.`,
  );
}
