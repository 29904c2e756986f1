// A task as it stands, for a page or a lens. It runs nothing.
import { resolve } from 'node:path';
import { isWithin } from '../../base/store/paths';
import type { PinnedTests } from '../../change/pinned-tests';
import { workTreeFor } from '../../goal/checks/command-folder';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import { lastKnown } from '../../goal/proof/verdict';
import { requireContent, requireCurrent } from '../../goal/require';
import { Refusal } from '../../protocol/refusal';
import type { TaskReview } from '../../protocol/task-review';
import { quote } from '../../protocol/text';
import { taskReviewOf } from './review';
import { requireTask, taskOf } from './task';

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
