// The plan that a task's goal holds. The goal's hash covers its steps, and never their progress.
import { sha256 } from '../../../base/json/canonical';
import { isObject, type JsonObject, stringOf } from '../../../base/json/values';
import type { Check, Goal } from '../../../goal/goal';
import { isChecklist } from '../../../plan/checklist';
import { type PlanStep, readSteps } from '../../../plan/steps';
import { STEPS_CHECK } from '../../../protocol/steps';
import { count } from '../../../protocol/text';

export interface TaskPlan {
  /** What it is read from, from the top of the repository. */
  file?: string | undefined;
  steps: PlanStep[];
}

/** A step is known by its words, whatever its key or place. */
export interface WordedStep extends PlanStep {
  words: string;
}

const plans = new WeakMap<JsonObject, TaskPlan>();

/** Undefined for any other goal. */
export function planOf(goal: Pick<Goal, 'content'> | undefined): TaskPlan | undefined {
  const plan = goal?.content.kind === 'task' ? goal.content.plan : undefined;
  if (!isObject(plan)) return undefined;
  if (!plans.has(plan)) plans.set(plan, { file: stringOf(plan.file), steps: readSteps(plan.steps) });
  return plans.get(plan);
}

/** People renumber a checklist, and so its keys say nothing of which step is which. */
export function hasStableKeys({ file }: TaskPlan): boolean {
  return file === undefined || !isChecklist(file);
}

/** An editor or a formatter may change these without anyone meaning to. */
function plainly(text: string): string {
  return text.normalize().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ');
}

const worded = new WeakMap<readonly PlanStep[], WordedStep[]>();

/** Steps with the same words are told apart by their order. */
export function withWords(steps: readonly PlanStep[]): WordedStep[] {
  const times = new Map<string, number>();
  const known =
    worded.get(steps) ??
    steps.map((step) => {
      const text = plainly([step.title, step.objective, ...step.acceptance].join('\0'));
      const time = (times.get(text) ?? 0) + 1;
      times.set(text, time);
      return { ...step, words: sha256(`${time} ${text}`).slice(0, 12) };
    });
  worded.set(steps, known);
  return known;
}

export function stepsCheckOf(goal: Goal): Check | undefined {
  const plan = planOf(goal);
  if (!plan) return undefined;
  const digest = sha256(
    withWords(plan.steps)
      .map(({ words }) => words)
      .join(),
  ).slice(0, 12);
  return {
    path: ['plan'],
    id: STEPS_CHECK,
    assertion: `Each of ${count(plan.steps.length, 'step')} is proved by a test of its own, or confirmed by a person.`,
    verify: `planned steps ${digest}`,
  };
}
