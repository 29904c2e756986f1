// Refuses to go on with a file in which the rules find an error.
import { unsavedIn } from '../base/write/commit';
import { refuseErrors } from '../core/diagnose';
import { Refusal } from '../protocol/refusal';
import { goalFileOf } from './file';
import type { Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState } from './goal-state';
import { kindOf } from './kind';
import { refuseTwoDrafts, refuseUnfinishedMerge, requireCurrent, requireGoal } from './require';

/** goal.json, where it is the current version and valid. */
export function requireMinted(goalFolder: GoalFolder): Goal {
  refuseTwoDrafts(goalFolder);
  const goal = requireGoal(goalFolder);
  refuseUnfinishedMerge(goalFolder, goal);
  if (!['current', 'restamped'].includes(goalState(goalFolder.lineage, goal))) {
    throw new Refusal(
      `goal.json has an edit of ${requireCurrent(goalFolder)} that is ${kindOf(goalFolder, goal).words.unminted}. Reshape or restore it first.`,
    );
  }
  if (goalFolder.saved?.id !== goal.id) throw unsavedIn('goal.json', goalFolder.paths.goal);
  refuseErrors(
    goalFileOf(goalFolder.workspace, goalFolder.paths.goal, goal.document),
    'goal.json is not a valid goal',
  );
  return goalFolder.saved;
}
