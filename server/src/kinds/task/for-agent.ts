// What an agent is told of a task: when it begins, and when it is sent back.
import { targetsOf } from '../../change/pinned-tests';
import { needsOnlyPerson } from '../../change/test-rows';
import { type Goal, statementOf } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { checksOf } from '../../goal/kind';
import { onCurrentEvidence } from '../../goal/proof/verdict';
import type { Decision } from '../../protocol/proof';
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

export function briefOn(topic: GoalFolder, goal: Goal): string[] {
  const task = requireTask(topic, goal);
  const statement = `Your task: ${shorten(statementOf(goal), 500)}`;
  if (onCurrentEvidence(topic, goal).verdict === 'met') {
    return [statement, 'It is met on this code. Whatever you change, keep it so.'];
  }

  const targets = targetsOf(task).map(testInWords);
  const assertions = checksOf(goal).map(({ assertion }) => assertion);
  return [
    statement,
    `It is done when: ${assertions.join(' ')} The tests run by: ${task.command}`,
    ...(targets.length > 0 ? [`Failing at its start: ${listed(targets, MOST_TARGETS)}`] : []),
    FIX_THE_CODE,
  ];
}

export function adviseOn(decision: Decision): string {
  const tests = testsIn(decision);
  if (!tests) return FIX_THE_CODE;
  if (needsOnlyPerson(tests)) return CHANGED_TEST;
  return lacksProgress(tests) && tests.counts.broken === 0 ? NO_TEST : FIX_THE_CODE;
}
