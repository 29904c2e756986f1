// A check names a dimension that the goal lacks, and the goal has one that is nearly it. Either may be the slip.
import { closest } from '../../base/json/suggest';
import type { Goal } from '../../goal/goal';
import { checksOf } from '../../goal/kind';
import { contentOf } from '../../goal/versions';
import { Topic } from './topic';

/** Whether anything but `dimensions` and a check's filter speaks for a name. */
function isAttested(topic: Topic | undefined, goal: Goal, name: string): boolean {
  const wordsOf = (text: string): string => ` ${text.toLowerCase().replace(/[^a-z0-9]+/g, ' ')} `;
  const isInEarlierVersion = (version: string): boolean =>
    topic !== undefined &&
    version !== goal.id &&
    contentOf(topic, version)?.dimensions.includes(name) === true;
  return (
    checksOf(goal).some(({ id, assertion }) => wordsOf(`${id} ${assertion}`).includes(wordsOf(name))) ||
    topic?.config?.dimensions?.has(name) === true ||
    topic?.lineage.versions.some(isInEarlierVersion) === true ||
    topic?.corpus?.findings.some(({ dimension }) => dimension === name) === true
  );
}

/** The entry of `dimensions` that is a slip for `name`, if one is. */
export function misspellingOf(topic: Topic | undefined, goal: Goal, name: string): string | undefined {
  const entry = goal.dimensions.includes(name) ? undefined : closest(name, goal.dimensions);
  return entry !== undefined && isAttested(topic, goal, name) && !isAttested(topic, goal, entry)
    ? entry
    : undefined;
}
