// Gathers what a person must know of a task, from a decision and the task's records. It runs nothing.
import { resolve } from 'node:path';
import { isWithin } from '../../base/store/paths';
import { type PinnedTests, targetsOf } from '../../change/pinned-tests';
import { isRunnerSetting } from '../../change/test-files';
import { failingApartFrom, needsOnlyPerson } from '../../change/test-rows';
import { recordedFolderOf, workTreeFor } from '../../goal/checks/command-folder';
import { type Goal, statementOf } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { baseOfAnyDraft } from '../../goal/kind';
import { finishOf, openDisputes } from '../../goal/life';
import { easedVersions } from '../../goal/proof/eased-by';
import { lastKnown } from '../../goal/proof/verdict';
import { requireContent, requireCurrent } from '../../goal/require';
import { type CheckState, type Decision, stepsIn } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { isDoneOrClaimed } from '../../protocol/steps';
import type { Headline, TaskReview } from '../../protocol/task-review';
import type { TestsResult } from '../../protocol/tests';
import { quote } from '../../protocol/text';
import { requireTask, taskOf } from './task';

/** Whether all that is left is for a person: a changed test to accept, or a check or a claim to judge. */
function waitsForPerson({ verdict, checks }: Decision): boolean {
  const isForPerson = ({ kind, status, tests, steps }: CheckState): boolean => {
    // A step whose test has changed is broken until a person takes that.
    if (steps) {
      return steps.every(
        (step) => step.current !== false && (isDoneOrClaimed(step) || step.state === 'broken'),
      );
    }
    if (kind === 'judged') return status === 'unknown';
    return tests !== undefined && needsOnlyPerson(tests);
  };
  return verdict !== 'met' && checks.every((check) => check.status === 'met' || isForPerson(check));
}

function headlineOf(review: Omit<TaskReview, 'headline'>): Headline {
  const { verdict, finished, disputes, eased } = review;
  if (finished === 'abandoned' && !review.is_current) return 'ABANDONED';
  // The log alone does not make it met.
  if (finished && !review.is_current && verdict === 'met') return 'FINISHED';

  const isEasedWithoutPerson = eased.some(({ by }) => by !== 'person');
  const hasQuestion = disputes.length > 0 || review.draft_of !== null || isEasedWithoutPerson;
  if (hasQuestion || waitsForPerson(review)) return 'NEEDS YOU';
  return ({ met: 'MET', unmet: 'NOT MET', unknown: 'UNKNOWN' } as const)[verdict];
}

export function testsIn({ checks }: Decision): TestsResult | undefined {
  return checks.find(({ kind }) => kind === 'tests')?.tests;
}

export function taskReviewOf(topic: GoalFolder, goal: Goal, decision: Decision): TaskReview {
  const task = requireTask(topic, goal);
  const tests = testsIn(decision);
  const targets = targetsOf(task);

  const finish = finishOf(topic);
  const review = {
    ...decision,
    name: topic.name,
    statement: statementOf(goal),
    finished: finish?.as ?? null,
    abandoned_without_person: finish?.agent === true,
    is_current: decision.checks.some(({ kind, current }) => kind === 'tests' && current === true),
    draft_of: (goal.id === topic.saved?.id ? baseOfAnyDraft(topic, goal) : undefined) ?? null,
    command: task.command,
    run_in: recordedFolderOf(goal) ?? '.',
    targets,
    known_failures: task.baseline.failing.length - targets.length,
    passed_at_start: task.baseline.passed,
    refactor: task.refactor,
    tests: tests ?? null,
    steps: stepsIn(decision) ?? null,
    failing: failingApartFrom(tests, tests?.changed ?? []),
    changed_settings: tests?.changed_files.filter(isRunnerSetting) ?? [],
    disputes: openDisputes(topic),
    versions: topic.lineage.steps.length,
    eased: easedVersions(topic),
  };
  return { ...review, headline: headlineOf(review) };
}

/** goal.json as the user sees it, or the current version while that cannot be read. */
export function requireTaskNow(topic: GoalFolder): {
  goal: Goal;
  task: PinnedTests;
  review: TaskReview;
  top: string;
} {
  const seen = topic.saved && taskOf(topic.saved) ? topic.saved : undefined;
  const goal = seen ?? requireContent(topic, requireCurrent(topic));
  const task = requireTask(topic, goal);
  const review = taskReviewOf(topic, goal, lastKnown(topic, goal));
  const top = workTreeFor(topic);
  if (top === undefined) throw new Refusal(`${topic.name} is not in a git repository.`);
  return { goal, task, review, top };
}

/** A path that a task names, which a stranger may have written. */
export function requireFileIn(top: string, file: string): string {
  const path = resolve(top, file);
  if (isWithin(path, top) && path !== top && !/[\r\n]/.test(file)) return path;
  throw new Refusal(`${quote(file)} is no file of the project.`);
}
