import { FILE, fileOperation } from '../../core/operation';
import { aList, aText, optional } from '../../core/parameters';
import { requireText } from '../../protocol/refusal';
import { starterPlan } from '../drafts';
import { planNewPlanFile } from '../require';

export const newPlan = fileOperation({
  summary: 'start a valid draft',
  command: { name: 'plan new', example: 'draft.plan.json', judgesPlans: true },
  scope: 'writes files',
  parameters: {
    file: FILE,
    steps: optional(aList('a step, which comes after the one before', '--step <text>')),
    statement: optional(aText('what should be true when the last step is done', '--statement <text>')),
  },
  prepare: (workspace, { file, steps = [], statement }) => ({
    result: { path: file },
    summary: `New plan: ${file}`,
    ...planNewPlanFile(workspace, file, (context) =>
      starterPlan(
        context,
        steps.map((step) => requireText(step, 'A step')),
        statement?.trim() || undefined,
      ),
    ),
  }),
});
