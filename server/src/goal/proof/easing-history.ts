// Which checks moved between versions, and which are still work.
import { isDeepStrictEqual } from 'node:util';
import { type CheckChange, type CheckState, type Easing, stepsIn } from '../../protocol/proof';
import { isDone } from '../../protocol/steps';
import type { Goal, Step } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { baseOfDraft } from '../goal-state';
import { kindOf } from '../kind';
import { finishOf } from '../life';
import type { LogEvent } from '../log';
import { checkIdOfStep, isStepId } from '../steps';
import { contentOf } from '../versions';
import { checkChangesOf } from './easing';
import { lastKnown } from './verdict';

type EasedEvent = LogEvent & { event: 'eased' };

/** Each check that `after` eases, with how it stands in `before`. Only a result on today's evidence can be met. */
function easedEvents(topic: GoalFolder, before: Goal, after: Goal): EasedEvent[] {
  const isMet = (id: string): boolean => {
    const { checks } = topic.derive(`last known ${before.id}`, () => lastKnown(topic, before, true));
    const step = stepsIn({ checks })?.find(({ key }) => checkIdOfStep(key) === id);
    if (step) return isDone(step) && step.current !== false;
    return checks.filter((check) => check.id === id).every(({ status }) => status === 'met');
  };
  const { impliedCheck } = kindOf(topic, before);
  const isBeforeWork = (id: string): boolean =>
    id === impliedCheck?.of(before)?.id && impliedCheck.isBeforeWork(topic, after, before);

  return checkChangesOf(before, after).flatMap(({ id, eased, before: was, after: now }): EasedEvent[] => {
    if (!eased || !was) return [];
    const event = {
      event: 'eased' as const,
      version: after.id,
      check: id,
      met: isMet(id),
      before: was,
      after: now,
    };
    return [isBeforeWork(id) ? { ...event, before_work: true } : event];
  });
}

/** A step may go once it is done, and a person may reword any. */
export function isNoEasing({ check, met, after, before_work: isBeforeWork, agent }: EasedEvent): boolean {
  if (isStepId(check)) return met || (after !== null && !agent);
  return isBeforeWork === true && !agent;
}

/** Whether the later asks less, of a check or of a step that is still to be done. */
export function asksLess(topic: GoalFolder, before: Goal, after: Goal): boolean {
  const easesCheck = checkChangesOf(before, after).some(({ id, eased }) => eased && !isStepId(id));
  return easesCheck || easingsBetween(topic, before, after).length > 0;
}

function unmetOf(events: readonly EasedEvent[]): Easing[] {
  return events
    .filter((event) => !event.met && !isNoEasing(event))
    .map(({ version, check, before, after, agent }) => ({
      version,
      id: check,
      before,
      after,
      ...(agent && { agent }),
    }));
}

/** The lines for the log of a version that is being minted. */
export function easedEventsBy(topic: GoalFolder, before: Goal, after: Goal, isAgent: boolean): EasedEvent[] {
  return easedEvents(topic, before, after).map((event) => (isAgent ? { ...event, agent: true } : event));
}

/** The log says how a check stood when Goalpost eased it. For any other program, how it stands now must do. */
export function easingsBetween(topic: GoalFolder, before: Goal, after: Goal): Easing[] {
  const logged = topic.derive('eased', () => topic.log.events.filter((entry) => entry.event === 'eased'));
  return unmetOf(
    easedEvents(topic, before, after).map(
      (now) =>
        logged.findLast(
          ({ version, check, before: was }) =>
            version === now.version && check === now.check && isDeepStrictEqual(was, now.before),
        ) ?? now,
    ),
  );
}

function easingsFromPredecessor(topic: GoalFolder, { version, supersedes }: Step): Easing[] {
  const before = supersedes === null ? undefined : contentOf(topic, supersedes);
  const after = contentOf(topic, version);
  if (before && after) return easingsBetween(topic, before, after);

  return unmetOf(
    topic.log.events.filter((entry) => entry.event === 'eased').filter((entry) => entry.version === version),
  );
}

type EasedCheck = Pick<CheckChange, 'id' | 'before' | 'after'>;

function isSameEasing(a: EasedCheck, b: EasedCheck): boolean {
  return isDeepStrictEqual([a.id, a.before, a.after], [b.id, b.before, b.after]);
}

/**
 * What a merge eases in either parent. One that a branch had made already stays that branch's, so that
 * it is told once, and keeps its author.
 */
export function easedByMerge(
  topic: GoalFolder,
  parents: readonly Goal[],
  merged: Goal,
): (EasedCheck & { parent: Goal })[] {
  const isNewVersion = parents.every(({ id }) => id !== merged.id);
  const stepsOfBranches = topic.lineage.steps.filter(({ version }) => !isNewVersion || version !== merged.id);
  const told = stepsOfBranches.flatMap(({ version, supersedes }) => {
    const before = supersedes === null ? undefined : contentOf(topic, supersedes);
    const after = contentOf(topic, version);
    return before && after ? checkChangesOf(before, after) : [];
  });

  const eased = parents.flatMap((parent) =>
    checkChangesOf(parent, merged)
      .filter((change) => change.eased)
      .map((change) => ({ ...change, parent })),
  );
  return eased.filter(
    (change, at) => ![...told, ...eased.slice(0, at)].some((other) => isSameEasing(other, change)),
  );
}

/** The lines for the log of a merge that is being recorded. */
export function easedEventsOfMerge(
  topic: GoalFolder,
  parents: readonly Goal[],
  merged: Goal,
  isAgent: boolean,
): EasedEvent[] {
  return easedByMerge(topic, parents, merged).flatMap(({ id, parent }) =>
    easedEventsBy(topic, parent, merged, isAgent).filter(({ check }) => check === id),
  );
}

export function easingsOfMerge(topic: GoalFolder, parents: readonly Goal[], merged: Goal): Easing[] {
  return easedByMerge(topic, parents, merged).flatMap(({ id, parent }) =>
    easingsBetween(topic, parent, merged).filter((easing) => easing.id === id),
  );
}

/** Empty for a version that no merge gave. */
export function mergeParentsOf(topic: GoalFolder, version: string): Goal[] {
  return topic.lineage.mergeParents(version)?.flatMap((parent) => contentOf(topic, parent) ?? []) ?? [];
}

export function easingsOfStep(topic: GoalFolder, step: Step): Easing[] {
  const own = easingsFromPredecessor(topic, step);
  const parents = mergeParentsOf(topic, step.version);
  const merged = parents.length > 0 ? contentOf(topic, step.version) : undefined;
  const ofMerge = merged ? easingsOfMerge(topic, parents, merged) : [];

  return [...own, ...ofMerge.filter((easing) => !own.some((other) => isSameEasing(other, easing)))];
}

/** Everything eased on the way to a version, oldest first. */
export function easingsUpTo(topic: GoalFolder, version: string): Easing[] {
  const { lineage } = topic;
  const steps =
    version === lineage.current
      ? lineage.steps
      : lineage.steps.slice(0, lineage.placeOf(lineage.step(version)) + 1);
  return steps.flatMap((step) => easingsOfStep(topic, step));
}

/** The unmet checks, those whose result is out of date, and those that this version added or changed and that are not yet met. */
export function openChecks(topic: GoalFolder, goal: Goal): CheckState[] {
  if (finishOf(topic)) return [];

  const base = baseOfDraft(topic.lineage, goal) ?? topic.lineage.step(goal.id)?.supersedes;
  const before = base ? contentOf(topic, base) : undefined;
  const moved = new Set(before && checkChangesOf(before, goal).map(({ id }) => id));

  const isOpen = ({ id, status, current }: CheckState): boolean =>
    status === 'unmet' || (status === 'unknown' && (moved.has(id) || current === false));
  return lastKnown(topic, goal).checks.filter(isOpen);
}
