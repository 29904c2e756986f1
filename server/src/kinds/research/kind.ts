// Whether a goal is research, which gathers findings, or is decided by commands on the code.
import { basename, dirname } from 'node:path';
import { checksOf, taskOf, type Goal } from '../../goal/goal';
import type { KindName } from '../../protocol/results';
import type { HarnessConfig } from './config';
import type { Selection } from './corpus';
import type { Topic } from './topic';

/** Most goals are in the harness's format, which has no place for a kind. */
function guessKind(verifies: readonly string[]): KindName {
  const isCommand = (verify: string): boolean =>
    /\s(?:exits\s+\d+|prints\s*[<>=]=?\s*-?\d+(?:\.\d+)?)$/.test(verify.trim()) &&
    !/<[A-Za-z](?:[\w .-]*\w)?>|…/.test(verify);
  const speaksOfFindings = verifies.some((verify) => verify.includes('findings'));
  return verifies.some(isCommand) && !speaksOfFindings ? 'command' : 'research';
}

/** Its goal is held to the harness's own schema, and its commands run in the harness's folder. */
export function isHarnessTopic(folder: string, config: HarnessConfig | undefined): boolean {
  return config !== undefined && basename(dirname(folder)) === 'reports';
}

/** But for a task, a goal that has findings or counts them is research whatever it says. Only one that says nothing is guessed at. */
export function kindOf(topic: Topic, goal: Goal): KindName {
  if (taskOf(goal)) return 'task';
  if (topic.entries?.length !== 0 || isHarnessTopic(topic.folder, topic.config)) return 'research';

  const verifies = checksOf(goal).map(({ verify }) => verify);
  if (verifies.some((verify) => /goalpost\s+count/.test(verify))) return 'research';

  const { kind } = goal.content;
  return kind === 'research' || kind === 'command' ? kind : guessKind(verifies);
}

export function isResearch(topic: Topic, goal: Goal): boolean {
  return kindOf(topic, goal) === 'research';
}

/** A goal that is not research has no members, and so no gaps. */
export function selectionWith(topic: Topic, goal: Goal, excluded: readonly string[]): Selection {
  return { dimensions: isResearch(topic, goal) ? goal.dimensions : [], excluded };
}
