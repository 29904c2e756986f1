// Whether a text of goal.json is the current version, a draft, or something else.
import type { Goal } from './goal';
import type { Lineage } from './lineage';

export type GoalState =
  /** It hashes to the current version. */
  | 'current'
  /** So does this, but its stamp names another, or is missing where it must choose among branches. */
  | 'misstamped'
  /** Other content, whatever its stamp says. */
  | 'draft'
  /** An earlier version's content: a return that is not recorded yet. */
  | 'returned'
  /** A version that was stamped in place, and so has no rationale of its own. */
  | 'restamped'
  /** Empty, cut short or missing. */
  | 'damaged'
  /** Git is joining two versions, and the log does not have the result yet. Merge records it with both parents. */
  | 'merging'
  /** It changed on disk while the buffer had edits. */
  | 'two drafts';

/** How a text of goal.json stands to the records. Every lens, rule and operation goes by this. */
export function goalState(lineage: Lineage, goal: Goal | undefined): GoalState {
  const step = lineage.currentStep;

  if (!goal) return 'damaged';
  if (!step || (lineage.isNew && !goal.declaredVersion)) return 'current';
  if (goal.id !== step.version) return lineage.has(goal.id) ? 'returned' : 'draft';
  if (goal.declaredVersion === undefined) {
    return step.revision && lineage.hasOpenFork ? 'misstamped' : 'current';
  }
  if (goal.declaredVersion !== goal.id) return 'misstamped';
  return step.supersedes !== null && !step.revision && goal.supersedes !== step.supersedes
    ? 'restamped'
    : 'current';
}

/** The version that a text was edited from, if the text is not that version. */
export function baseOfDraft(lineage: Lineage, goal: Goal): string | undefined {
  return ['draft', 'returned'].includes(goalState(lineage, goal)) ? lineage.current : undefined;
}
