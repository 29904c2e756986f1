// The content that a reshape would mint, and the version that it would supersede.
import { append, removeChildren, revise } from '../base/json/edits';
import { dimensionName } from '../protocol/names';
import { Refusal } from '../protocol/refusal';
import { listed, quote } from '../protocol/text';
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState } from './goal-state';
import { requireGoal, requireGoalIn } from './require';

function startingGoal(goalFolder: GoalFolder, from: string | undefined): Goal {
  if (from === undefined) return requireGoal(goalFolder);
  const { files } = goalFolder.workspace;
  const goal = requireGoalIn(files.peek(from), from);
  const replaced = files.unsaved(goalFolder.paths.goal) ?? goalFolder.savedText;
  if (
    replaced &&
    ![goal.id, ...goalFolder.lineage.versions].includes(readGoal(replaced)?.id ?? 'unreadable')
  ) {
    throw new Refusal(
      `goal.json has edits of its own, which ${from} would replace. Reshape or restore it first.`,
    );
  }
  return goal;
}

/** The content to mint: goal.json or another file, with dimensions dropped and added. */
export function draftOf(
  goalFolder: GoalFolder,
  { from, add = [], drop = [] }: { from?: string; add?: string[]; drop?: string[] },
): Goal {
  const start = startingGoal(goalFolder, from);
  const absent = drop.find((dimension) => !start.dimensions.includes(dimension));
  if (absent !== undefined) {
    throw new Refusal(
      `The goal has no dimension ${quote(absent)} to drop. It has ${listed(start.dimensions)}.`,
    );
  }
  const added = [...new Set(add.map(dimensionName))].filter(
    (dimension) => !start.dimensions.includes(dimension) || drop.includes(dimension),
  );
  // Adding first leaves an entry to take the list's layout from, even if all the old ones go.
  const held = start.document.node(['dimensions'])?.children?.length ?? 0;
  const document = revise(
    start.document,
    (current) => append(current, ['dimensions'], added),
    (current) =>
      removeChildren(
        current.node(['dimensions']),
        ({ value }, index) => index < held && drop.includes(String(value)),
      ),
  );
  return requireGoalIn(document, 'The goal');
}

/**
 * The version that minting this content would supersede. Content that is already the current version has
 * one only while goal.json does not tell of its step: a reshape was cut off, or it was restamped in place.
 */
export function baseFor({ lineage, saved }: GoalFolder, goal: Goal): string | undefined {
  const step = lineage.currentStep;
  if (goal.id !== step?.version) return step?.version;
  const untold = saved?.declaredVersion !== goal.id || goalState(lineage, saved) === 'restamped';
  return untold ? (step.supersedes ?? undefined) : undefined;
}
