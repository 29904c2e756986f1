import { readGoal, type Goal } from '../goal/goal';
import { append, removeChildren, revise } from '../json/edits';
import type { ReshapeArguments } from '../shared/operations';
import { listed, quote } from '../shared/text';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import { requireGoal, requireGoalIn } from './require';

function startingGoal(topic: Topic, from: string | undefined): Goal {
  if (from === undefined) return requireGoal(topic);
  const { files } = topic.workspace;
  const goal = requireGoalIn(files.peek(from), from);
  const replaced = files.peek(topic.paths.goal);
  if (replaced && ![goal.id, topic.lineage.current ?? ''].includes(readGoal(replaced)?.id ?? 'unreadable')) {
    throw new Refusal(
      `goal.json has edits of its own, which ${from} would replace. Reshape or restore it first.`,
    );
  }
  return goal;
}

/** The content to mint: goal.json or another file, with dimensions dropped and added. */
export function draftOf(topic: Topic, { from, add = [], drop = [] }: ReshapeArguments): Goal {
  const start = startingGoal(topic, from);
  const absent = drop.find((dimension) => !start.dimensions.includes(dimension));
  if (absent !== undefined)
    throw new Refusal(
      `The goal has no dimension ${quote(absent)} to drop. It has ${listed(start.dimensions)}.`,
    );
  const added = [...new Set(add)].filter(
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

/** The base of a reshape that was cut off after recording this unstamped content but before stamping it. */
export function pendingBase({ lineage, saved }: Topic, goal: Goal): string | undefined {
  return goal.id === lineage.current && !saved?.stamp
    ? (lineage.currentStep?.supersedes ?? undefined)
    : undefined;
}
