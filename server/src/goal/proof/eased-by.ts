// Who eased a goal, and a person's confirmation of what someone else did.
import type { EasedVersion } from '../../protocol/task-review';
import { differences } from '../difference';
import type { Goal, Step } from '../goal';
import type { GoalFolder } from '../goal-folder';
import type { LogEvent } from '../log';
import { contentOf } from '../versions';
import { checkChangesOf } from './easing';
import { easedByMerge, easedEventsBy, isNoEasing, mergeParentsOf } from './easing-history';

/** Of the version before a goal, and the parents of its merge, those that asked more than it does. */
function goalsEasedBy(topic: GoalFolder, goal: Goal, before: Goal): Goal[] {
  const parents = easedByMerge(topic, mergeParentsOf(topic, goal.id), goal).map(({ parent }) => parent);
  const easesOwn = checkChangesOf(before, goal).some(({ eased }) => eased);

  return [...new Map([...(easesOwn ? [before] : []), ...parents].map((each) => [each.id, each])).values()];
}

/** Each version that eased a check, met or not: the code may change afterwards. */
export function easedVersions(
  topic: GoalFolder,
  steps: readonly Step[] = topic.lineage.steps,
): EasedVersion[] {
  const logged = topic.log.events.filter((entry) => entry.event === 'eased');
  return steps.flatMap(({ version, supersedes, revision }): EasedVersion[] => {
    const before = supersedes === null ? undefined : contentOf(topic, supersedes);
    const after = contentOf(topic, version);
    const lines = logged.filter((entry) => entry.version === version);
    const isEased = before && after ? goalsEasedBy(topic, after, before).length > 0 : supersedes !== null;
    if (!isEased || (lines.length > 0 && lines.every(isNoEasing))) return [];

    const byWhom = lines.findLast((line) => !isNoEasing(line) || !line.agent)?.agent ? 'agent' : 'person';
    const changed = before && after ? differences(before, after) : (revision?.changed ?? []);
    return [
      { version, rationale: revision?.rationale ?? null, changed, by: lines.length > 0 ? byWhom : 'unknown' },
    ];
  });
}

/** Says again, as a person, each easing that an agent made or that the log does not tell of. */
export function confirmationEvents(topic: GoalFolder): LogEvent[] {
  const unconfirmed = easedVersions(topic).filter(({ by }) => by !== 'person');
  return unconfirmed.flatMap(({ version }) => {
    const before = contentOf(topic, topic.lineage.step(version)?.supersedes ?? '');
    const after = contentOf(topic, version);
    return before && after
      ? goalsEasedBy(topic, after, before).flatMap((was) => easedEventsBy(topic, was, after, false))
      : [];
  });
}
