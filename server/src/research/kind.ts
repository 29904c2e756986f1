import { basename, dirname } from 'node:path';
import { checksOf, type Goal } from '../goal/goal';
import type { Selection } from './corpus';
import type { Topic } from './topic';

function isCommandLine(verify: string): boolean {
  const endsInExpectation = /\s(?:exits\s+\d+|prints\s*(?:[<>=]=?)\s*-?\d+(?:\.\d+)?)$/.test(verify.trim());
  return endsInExpectation && !/<[A-Za-z](?:[\w .-]*\w)?>|…/.test(verify);
}

/** False for a task that commands decide. It needs no findings, so it has no gaps. */
export function isResearch(topic: Topic, goal: Goal): boolean {
  if (topic.entries?.length !== 0 || (topic.config && basename(dirname(topic.folder)) === 'reports'))
    return true;
  const checks = checksOf(goal);
  return (
    !checks.some(({ verify }) => isCommandLine(verify)) ||
    checks.some(({ verify }) => /goalpost\s+count|findings/.test(verify))
  );
}

export function selectionWith(topic: Topic, goal: Goal, excluded: readonly string[]): Selection {
  return { dimensions: isResearch(topic, goal) ? goal.dimensions : [], excluded };
}
