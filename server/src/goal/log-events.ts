// Which lines of the log apply to a version.
import type { GoalFolder } from './goal-folder';
import { linkOf, withoutSelfLink } from './history';
import type { Log } from './log';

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
