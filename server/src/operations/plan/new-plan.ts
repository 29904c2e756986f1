import { JsonDocument } from '../../json/document';
import { prettyJson, type JsonObject } from '../../json/values';
import type { PlanContext } from '../../plan/context';
import { starterPlan } from '../../plan/drafts';
import { planContext } from '../../plan/governor/plan-context';
import { Refusal } from '../../protocol/refusal';
import type { Recording } from '../../research/recording';
import { refuseErrors } from '../../research/require';
import { planSubject } from '../../rules/context/context';
import type { Workspace } from '../../store/workspace';
import { fileOperation } from '../operation';
import { FILE } from '../parameters';

/** The change that writes a new plan, once it is known to pass in the context that its place gives it. */
export function creatingPlan(
  workspace: Workspace,
  file: string,
  draft: (context: PlanContext) => JsonObject,
): Recording {
  const context = planContext(workspace, file);
  if (context.damage) throw new Refusal(`No plan was written, because ${context.damage}`);
  const text = prettyJson(draft(context));
  refuseErrors(planSubject(workspace, file, new JsonDocument(text)), 'No valid plan fits this context');
  const existing = workspace.files.peek(file);
  if (existing && existing.source !== text)
    throw new Refusal(`${file} already exists, and is never overwritten. Choose another name.`);
  return {
    changes: existing ? [] : [{ action: 'create', path: file, text }],
    warnings: context.policy
      ? []
      : [
          'No replanning.json or governor applies to the plan, so its templates are called "step" and "deliver". Change them to yours.',
        ],
  };
}

export const newPlan = fileOperation({
  summary: 'start a valid draft',
  command: { name: 'plan new', example: 'draft.plan.json', judgesPlans: true },
  scope: 'writes files',
  parameters: { file: FILE },
  plan: (workspace, { file }) => ({
    result: { path: file },
    summary: `New plan: ${file}`,
    ...creatingPlan(workspace, file, starterPlan),
  }),
});
