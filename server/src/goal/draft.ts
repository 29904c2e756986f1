import { append, removeChildren, revise } from '../json/edits';
import { dimensionName } from '../protocol/names';
import { Refusal } from '../protocol/refusal';
import { listed, quote } from '../protocol/text';
import { requireGoal, requireGoalIn } from '../research/require';
import type { Topic } from '../research/topic';
import { readGoal, type Goal } from './goal';
import { goalState } from './goal-state';

function startingGoal(topic: Topic, from: string | undefined): Goal {
  if (from === undefined) return requireGoal(topic);
  const { files } = topic.workspace;
  const goal = requireGoalIn(files.peek(from), from);
  const replaced = files.unsaved(topic.paths.goal) ?? topic.savedText;
  if (replaced && ![goal.id, ...topic.lineage.versions].includes(readGoal(replaced)?.id ?? 'unreadable')) {
    throw new Refusal(
      `goal.json has edits of its own, which ${from} would replace. Reshape or restore it first.`,
    );
  }
  return goal;
}

/** The content to mint: goal.json or another file, with dimensions dropped and added. */
export function draftOf(
  topic: Topic,
  { from, add = [], drop = [] }: { from?: string; add?: string[]; drop?: string[] },
): Goal {
  const start = startingGoal(topic, from);
  const absent = drop.find((dimension) => !start.dimensions.includes(dimension));
  if (absent !== undefined)
    throw new Refusal(
      `The goal has no dimension ${quote(absent)} to drop. It has ${listed(start.dimensions)}.`,
    );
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
export function baseFor({ lineage, saved }: Topic, goal: Goal): string | undefined {
  const step = lineage.currentStep;
  if (goal.id !== step?.version) return step?.version;
  const untold = saved?.stamp !== goal.id || goalState(lineage, saved) === 'restamped';
  return untold ? (step.supersedes ?? undefined) : undefined;
}
