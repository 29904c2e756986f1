// Whether a text of goal.json is the current version, a draft, or something else.
import type { Goal } from './goal';
import type { Lineage } from './lineage';

export type GoalState =
  /** It hashes to the current version. */
  | 'current'
  /** So does this, but its stamp names another. */
  | 'misstamped'
  /** Other content, whatever its stamp says. */
  | 'draft'
  /** An earlier version's content: a return that is not recorded yet. */
  | 'returned'
  /** A version that was stamped in place, and so has no rationale of its own. */
  | 'restamped'
  /** Empty, cut short or missing. */
  | 'damaged'
  /** A draft that answers a conflict, while git is still merging. Merge mints it with both its parents. */
  | 'merging'
  /** It changed on disk while the buffer had edits. */
  | 'two drafts';

/** How a text of goal.json stands to the records. Every lens, rule and operation goes by this. */
export function goalState(lineage: Lineage, goal: Goal | undefined, twoDrafts = false): GoalState {
  const step = lineage.currentStep;
  if (twoDrafts) return 'two drafts';
  if (!goal) return 'damaged';
  if (!step || (lineage.isNew && !goal.declaredVersion)) return 'current';
  if (goal.id !== step.version) return lineage.has(goal.id) ? 'returned' : 'draft';
  if (goal.declaredVersion === undefined) return 'current';
  if (goal.declaredVersion !== goal.id) return 'misstamped';
  return step.supersedes !== null && !step.revision && goal.supersedes !== step.supersedes
    ? 'restamped'
    : 'current';
}

/** The version that a text was edited from, if the text is not that version. */
export function baseOfDraft(lineage: Lineage, goal: Goal): string | undefined {
  return ['draft', 'returned'].includes(goalState(lineage, goal)) ? lineage.current : undefined;
}
