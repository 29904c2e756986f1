import { starterPlan } from '../../plan/drafts';
import { planNewPlanFile } from '../../rules/plan/require';
import { FILE } from '../common-parameters';
import { fileOperation } from '../operation';

export const newPlan = fileOperation({
  summary: 'start a valid draft',
  command: { name: 'plan new', example: 'draft.plan.json', judgesPlans: true },
  scope: 'writes files',
  parameters: { file: FILE },
  prepare: (workspace, { file }) => ({
    result: { path: file },
    summary: `New plan: ${file}`,
    ...planNewPlanFile(workspace, file, starterPlan),
  }),
});
