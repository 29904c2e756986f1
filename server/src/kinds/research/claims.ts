// Whether a goal is research, which gathers findings, or is decided by commands on the code.
import { basename, dirname } from 'node:path';
import { writtenChecksOf, type Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { kindOf } from '../../goal/kind';
import type { HarnessConfig } from './config';
import type { Selection } from './corpus';
import { asTopic, type Topic } from './topic';

/** Most goals are in the harness's format, which has no place for a kind. */
function looksLikeCommandGoal(verifies: readonly string[]): boolean {
  const isCommand = (verify: string): boolean =>
    /\s(?:exits\s+\d+|prints\s*[<>=]=?\s*-?\d+(?:\.\d+)?)$/.test(verify.trim()) &&
    !/<[A-Za-z](?:[\w .-]*\w)?>|…/.test(verify);

  return verifies.some(isCommand) && !verifies.some((verify) => verify.includes('findings'));
}

/** Its goal is held to the harness's own schema, and its commands run in the harness's folder. */
export function isHarnessTopic(folder: string, config: HarnessConfig | undefined): boolean {
  return config !== undefined && basename(dirname(folder)) === 'reports';
}

/** A goal that has findings or counts them is research whatever it says. Only one that says nothing is guessed at. */
export function claimsGoal(goal: Pick<Goal, 'content'>, folder: GoalFolder | undefined): boolean {
  const topic = asTopic(folder);
  if (topic && (topic.entries?.length !== 0 || isHarnessTopic(topic.folder, topic.config))) return true;

  const verifies = writtenChecksOf(goal).map(({ verify }) => verify);
  if (verifies.some((verify) => /goalpost\s+count/.test(verify))) return true;

  const { kind } = goal.content;
  return kind === 'research' || (kind !== 'command' && !looksLikeCommandGoal(verifies));
}

export function isResearch(topic: Topic, goal: Goal): boolean {
  return kindOf(topic, goal).name === 'research';
}

/** A goal that is not research has no members, and so no gaps. */
export function selectionWith(topic: Topic, goal: Goal, excluded: readonly string[]): Selection {
  return { dimensions: isResearch(topic, goal) ? goal.dimensions : [], excluded };
}
