import { FILE, fileOperation } from '../../core/operation';
import { starterPlan } from '../drafts';
import { planNewPlanFile } from '../require';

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
