import type { Workspace } from '../../base/store/workspace';
import { planWrite } from '../../base/write/changes';
import { problemsOf } from '../../core/diagnose';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import { aFlag, type Arguments } from '../../core/parameters';
import { Refusal } from '../../protocol/refusal';
import { rootKey } from '../analysis';
import { writtenBackwards } from '../backwards';
import { planFileOf } from '../file';
import { fixAll } from '../fix-all';
import { requirePlan } from '../require';

const PARAMETERS = {
  file: FILE,
  reverse: aFlag('first turn round a graph that is written backwards', '--reverse'),
  asWritten: aFlag('keep each dependency, even if the graph looks backwards', '--as-written'),
};

function prepare(
  workspace: Workspace,
  { file, reverse = false, asWritten }: Arguments<typeof PARAMETERS>,
): Outcome<{ repairs: string[]; root: string | null; errors: number }> {
  if (reverse && asWritten) throw new Refusal('Give --reverse or --as-written, not both.', 'usage');
  const context = requirePlan(workspace, file);
  const { frozen } = context;
  if (frozen) throw new Refusal(frozen);
  const backwards = writtenBackwards(context.analysis);
  if (reverse && !backwards) {
    throw new Refusal(
      'The graph cannot be reversed: its dependencies do not all point down the list toward one item.',
    );
  }
  if (!reverse && !asWritten && backwards?.certain) {
    throw new Refusal(
      `The graph looks written backwards, toward "${backwards.outcome.key}". Pass --reverse to turn it round, or --as-written to keep each dependency.`,
    );
  }
  const { analysis, repairs } = fixAll(context.analysis, reverse);
  const { document } = analysis.plan;
  const errors = problemsOf(planFileOf(workspace, file, document), 'error');
  return {
    result: { repairs, root: rootKey(analysis), errors: errors.length },
    report: repairs.length > 0 ? repairs : ['Nothing to repair in the order, the root or the outcomes.'],
    warnings: errors.map((error) => `Not repaired: ${document.describe(error)} (${error.code})`),
    failed: errors.length > 0,
    changes: planWrite(file, context.document, document.source),
  };
}

export const planFix = fileOperation({
  summary: 'repair order, a stray root and split outcomes, in place',
  command: { name: 'plan fix', example: 'draft.plan.json', judgesPlans: true },
  scope: 'writes files',
  parameters: PARAMETERS,
  prepare,
});
