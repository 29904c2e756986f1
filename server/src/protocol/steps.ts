// What is said of the steps of a task's plan. These shapes are JSON output too, so a field that goes needs a line in the changelog.
import type { TestId } from './tests';
import { listed } from './text';

export const STEP_STATES = [
  'waiting',
  'ready',
  'proved',
  'claimed',
  'confirmed',
  'broken',
  'reverify',
] as const;
export type StepState = (typeof STEP_STATES)[number];

/** The id of the check that stands for a plan. */
export const STEPS_CHECK = 'steps';

export interface StepStatus {
  key: string;
  title: string;
  dependencies: string[];
  state: StepState;
  /** Those of its tests that prove it, or that fail. */
  tests: TestId[];
  /** Its other tests: they are gone, or no longer fail on the base. */
  lapsed?: TestId[] | undefined;
  /** It has tests, and they have not been run on today's code. Its state is as they last left it. */
  current?: false | undefined;
  /** Its checklist has it ticked. */
  ticked?: true | undefined;
}

/** By key. A dropped step's is the one that it had. */
export type StepChanges = Record<'carry' | 'reverify' | 'gap' | 'drop', string[]>;

export const STEP_GLYPHS: Record<StepState, string> = {
  waiting: '…',
  ready: '○',
  proved: '✓',
  claimed: '◐',
  confirmed: '✓',
  broken: '✗',
  reverify: '↻',
};

export function isDone({ state }: StepStatus): boolean {
  return state === 'proved' || state === 'confirmed';
}

/** Such a step holds up no later one. */
export function isDoneOrClaimed(step: StepStatus): boolean {
  return isDone(step) || step.state === 'claimed';
}

/** An agent can work on it now. */
export function isWorkable({ state }: StepStatus): boolean {
  return state === 'ready' || state === 'broken' || state === 'reverify';
}

/** Only a person can take it further. */
export function awaitsConfirming({ state, current }: StepStatus): boolean {
  return state === 'claimed' && current !== false;
}

export function stateName(state: string): string {
  return state === 'reverify' ? 're-verify' : state.replace('_', ' ');
}

/** It says so where the step's tests have not run on today's code. */
export function fullStateName({ state, current }: StepStatus): string {
  const name = stateName(state);
  if (current !== false || state === 'reverify') return name;
  return state === 'claimed' ? `${name}, and its tests are not run` : `${name} on earlier code`;
}

export function stateInWords(step: StepStatus): string {
  return `${STEP_GLYPHS[step.state]} ${fullStateName(step)}`;
}

/** Such as "2 of 5 steps done, 1 claimed". */
export function progressInWords(steps: readonly StepStatus[]): string {
  const others = (['claimed', 'broken', 'reverify'] as const).flatMap((state) => {
    const amount = steps.filter((step) => step.state === state).length;
    return amount > 0 ? `${amount} ${stateName(state)}` : [];
  });
  const stale = steps.some(({ current }) => current === false) ? ', not run on this code' : '';
  const done = `${steps.filter(isDone).length} of ${steps.length} ${steps.length === 1 ? 'step' : 'steps'} done`;
  return [done, ...others].join(', ') + stale;
}

export function stepChangesInWords({ carry, reverify, gap, drop }: StepChanges): string {
  const dropped = drop.length > 0 ? `, ${drop.length} drop (${listed(drop, 2)})` : '';
  return `${carry.length} carry, ${reverify.length} re-verify, ${gap.length} gap${dropped}`;
}
