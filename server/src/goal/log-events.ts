import type { Topic } from '../research/topic';
import { linkOf, unlooped } from './history';
import type { Log } from './log';

/** Each line of the log, with the place in the lineage of the step that was current when it was written. */
function placed(topic: Topic): { entry: Log['events'][number]; place: number }[] {
  return topic.derive('placed', () => {
    const { steps } = topic.lineage;
    const places = new Map(steps.map(({ version }, place) => [version, place] as const).reverse());
    let place = -1;
    return topic.log.events.map((entry) => {
      if (entry.event === 'minted') {
        do place++;
        while (place < steps.length && linkOf(steps[place] ?? entry) !== linkOf(unlooped(entry)));
        places.set(entry.version, place);
      }
      return { entry, place: places.get(entry.version) ?? 0 };
    });
  });
}

/** The decisions that had been made by the time a version was last current. The current one, and a draft, hear every branch. */
export function eventsUpTo(topic: Topic, version: string): Log['events'] {
  const { lineage } = topic;
  const until =
    version === lineage.current || !lineage.has(version) ? Infinity : lineage.placeOf(lineage.step(version));
  const decisions = topic.derive('decisions', () =>
    placed(topic).filter(({ entry }) => ['excluded', 'included', 'judged'].includes(entry.event)),
  );
  return decisions.filter(({ place }) => place <= until).map(({ entry }) => entry);
}
