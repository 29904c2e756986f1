// A plan as the steps that a task runs, from whichever file or words it came.
import { unusedName } from '../base/json/suggest';
import { arrayOf, objectOf, stringOf, stringsOf } from '../base/json/values';

export interface PlanStep {
  key: string;
  title: string;
  objective: string;
  acceptance: string[];
  dependencies: string[];
}

export const MOST_STEPS = 100;

/** Of a plan file's `work`, or of a task's own list. */
export function readSteps(list: unknown): PlanStep[] {
  const trimmed = (value: unknown): string[] => stringsOf(value).map((text) => text.trim());
  return arrayOf(list)
    .map(objectOf)
    .map(({ key, title, objective, acceptance, dependencies }) => ({
      key: stringOf(key) ?? '',
      title: stringOf(title)?.trim() ?? '',
      objective: stringOf(objective)?.trim() ?? '',
      acceptance: trimmed(acceptance),
      dependencies: [...new Set(trimmed(dependencies))],
    }));
}

/** Each comes after the one before it. */
export function inChain<T extends { key: string }>(steps: readonly T[]): (T & { dependencies: string[] })[] {
  return steps.map((step, at) => ({
    ...step,
    dependencies: steps.slice(Math.max(0, at - 1), at).map(({ key }) => key),
  }));
}

/** A key is the title's first words where they are in Latin letters, as a plan file's must be. */
export function chainOfTitles(titles: readonly string[]): PlanStep[] {
  const keys = new Set<string>();
  const steps = titles.map((typed, at) => {
    const title = typed.trim();
    const words =
      title
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .toLowerCase()
        .match(/[a-z][a-z0-9]*/g) ?? [];
    const named = words
      .filter((word) => !/^(?:an?|the)$/.test(word))
      .slice(0, 3)
      .join('-')
      .slice(0, 28);
    const key = unusedName(named || `step-${at + 1}`, (each) => keys.has(each));
    keys.add(key);
    return { key, title, objective: '', acceptance: [] };
  });
  return inChain(steps);
}

/** Why these cannot be run, if they cannot. A plan file's own rules say it better, and come first. */
export function faultInSteps(steps: readonly PlanStep[]): string | undefined {
  if (steps.length === 0) return 'it has no steps';
  if (steps.length > MOST_STEPS) return `it has ${steps.length} steps, and the most is ${MOST_STEPS}`;

  const earlier = new Set<string>();
  for (const { key, dependencies } of steps) {
    if (earlier.has(key)) return `two steps have the key "${key}"`;
    const unknown = dependencies.find((name) => !earlier.has(name));
    if (unknown !== undefined) return `"${key}" depends on "${unknown}", which is no earlier step`;
    earlier.add(key);
  }
  const needed = new Set(steps.flatMap(({ dependencies }) => dependencies));
  const outcomes = steps.filter(({ key }) => !needed.has(key)).map(({ key }) => `"${key}"`);
  return outcomes.length > 1
    ? `it must converge on one final outcome, and nothing depends on ${outcomes.join(' or ')}`
    : undefined;
}
