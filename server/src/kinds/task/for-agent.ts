// What an agent is told of a task: when it begins, and when it is sent back.

import { targetsOf } from '../../change/pinned-tests';
import { needsOnlyPerson } from '../../change/test-rows';
import { type Goal, statementOf } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { checksOf } from '../../goal/kind';
import { onCurrentEvidence } from '../../goal/proof/verdict';
import { type Decision, stepsIn } from '../../protocol/proof';
import { isWorkable, progressInWords, stateName } from '../../protocol/steps';
import { lacksProgress, testInWords } from '../../protocol/tests';
import { listed, shorten } from '../../protocol/text';
import { testsIn } from './review';
import { requireTask } from './task';

const MOST_TARGETS = 5;

const FIX_THE_CODE =
  'Fix the code, and leave existing tests as they are written. If one must change, or you need an answer, run `goalpost dispute --reason TEXT` and stop.';
const CHANGED_TEST =
  'A test has changed, and only the person can accept that. If the task needs the change, keep it: say why with `goalpost dispute --reason TEXT`, and stop. If not, put the test back and fix the code.';
const NO_TEST =
  'No test shows your work yet. Never write one only to get past this. If the task is done and no test can show it, say so with `goalpost dispute --reason TEXT`, and stop. Otherwise go on with it.';

export const PROVE_A_STEP =
  'Take one step at a time: add a test that fails without it, do it, and run `goalpost prove --step KEY`. If no test can show a step, write none: claim it the same way, and a person confirms it.';

function readyStepsInWords(decision: Decision): string {
  const steps = stepsIn(decision) ?? [];
  const ready = steps
    .filter(isWorkable)
    .map(
      ({ key, title, state }) =>
        `${key} (${shorten(title, 80)}${state === 'ready' ? '' : `; ${stateName(state)}`})`,
    );
  return `Its plan: ${progressInWords(steps)}. Ready: ${listed(ready, 5) || 'none'}. \`goalpost update\` gives each in full.`;
}

export function briefOn(topic: GoalFolder, goal: Goal): string[] {
  const task = requireTask(topic, goal);
  const statement = `Your task: ${shorten(statementOf(goal), 500)}`;
  const decision = onCurrentEvidence(topic, goal);
  if (decision.verdict === 'met') {
    return [statement, 'It is met on this code. Whatever you change, keep it so.'];
  }

  const targets = targetsOf(task).map(testInWords);
  const assertions = checksOf(goal).map(({ assertion }) => assertion);
  return [
    statement,
    `It is done when: ${assertions.join(' ')} The tests run by: ${task.command}`,
    ...(targets.length > 0 ? [`Failing at its start: ${listed(targets, MOST_TARGETS)}`] : []),
    ...(stepsIn(decision) ? [readyStepsInWords(decision), PROVE_A_STEP] : []),
    FIX_THE_CODE,
  ];
}

export function adviseOn(decision: Decision): string {
  const tests = testsIn(decision);
  if (!tests) return FIX_THE_CODE;
  if (needsOnlyPerson(tests)) return CHANGED_TEST;
  if (stepsIn(decision) && tests.counts.broken === 0) return `${PROVE_A_STEP} ${FIX_THE_CODE}`;
  return lacksProgress(tests) && tests.counts.broken === 0 ? NO_TEST : FIX_THE_CODE;
}
