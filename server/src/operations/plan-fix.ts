import { rootKey } from '../plan/analysis';
import { writtenBackwards } from '../plan/backwards';
import { fixAll } from '../plan/fix-all';
import { problemsOf } from '../rules/diagnose';
import type { ArgumentsOf } from '../shared/operations';
import { writing } from '../workspace/commit';
import { Refusal } from '../shared/refusal';
import { isHistory, planSubject } from '../workspace/subject';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';
import { requirePlan } from './require-plan';

export function planFix(
  workspace: Workspace,
  { file, direction }: ArgumentsOf<'planFix'>,
): Outcome<'planFix'> {
  const subject = requirePlan(workspace, file);
  if (isHistory(subject)) throw new Refusal('This plan has been applied. It is history, and is not changed.');
  const backwards = writtenBackwards(subject.analysis);
  if (direction === 'reverse' && !backwards)
    throw new Refusal(
      'The graph cannot be reversed: its dependencies do not all point down the list toward one item.',
    );
  if (direction === undefined && backwards?.certain) {
    throw new Refusal(
      `The graph looks written backwards, toward "${backwards.outcome.key}". Pass --reverse to turn it round, or --as-written to keep each dependency.`,
    );
  }
  const { analysis, repairs } = fixAll(subject.analysis, direction === 'reverse');
  const { document } = analysis.plan;
  const errors = problemsOf(planSubject(workspace, file, document), 'error');
  return {
    result: { repairs, root: rootKey(analysis), errors: errors.length },
    report: repairs.length > 0 ? repairs : ['Nothing to repair in the order, the root or the outcomes.'],
    warnings: errors.map((error) => `Not repaired: ${document.describe(error)} (${error.code})`),
    changes: writing(file, subject.document, document.source),
  };
}
