import { objectOf, prettyJson, stringOf } from '../../base/json/values';
import { refuseErrors } from '../../core/diagnose';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import { aText, optional } from '../../core/parameters';
import { jsonText } from '../../core/sections';
import { PLAN_ID } from '../../protocol/names';
import { Refusal } from '../../protocol/refusal';
import { listed, quote } from '../../protocol/text';
import { rootKey } from '../analysis';
import type { PlanContext } from '../context';
import { sourcePlanOf } from '../harnery/plan-context';
import { requirePlan } from '../require';
import { reviewDigest, storedForm } from '../stored';

function uncheckedIn({ damage, policy, governor }: PlanContext): string[] {
  return [
    ...(policy ? [] : ['templates', 'limits']),
    ...(governor && !damage ? [] : ['the milestone', 'active work']),
  ];
}

export const materialize = fileOperation({
  summary: 'print the stored form; its review digest, and what went unchecked, go to standard error',
  command: {
    name: 'plan materialize',
    example: 'draft.plan.json --plan-id plan-0001-0a1b2c3d',
    judgesPlans: true,
  },
  scope: 'reads files',
  parameters: {
    file: FILE,
    planId: optional(aText("the name of the plan's folder; by default the plan's own", '--plan-id <id>')),
  },
  prepare(
    workspace,
    { file, planId: given },
  ): Outcome<{ text: string; digest: string; unchecked: string[] }> {
    const context = requirePlan(workspace, file);
    const value = objectOf(context.document.value);
    const planId = given ?? stringOf(value.plan_id) ?? sourcePlanOf(workspace, file)?.planId;
    if (planId === undefined) {
      throw new Refusal('This draft has no plan id yet. Give one with --plan-id.', 'usage');
    }
    if (!PLAN_ID.test(planId)) {
      throw new Refusal(`${quote(planId)} is not a plan id, such as plan-0001-0a1b2c3d.`);
    }
    refuseErrors(context, 'Harnery would refuse this plan');
    // A stored plan's digest is of the file as it stands, extra keys and all.
    const isStored = context.analysis.plan.stored && value.plan_id === planId;
    const stored = isStored
      ? value
      : storedForm(value, planId, rootKey(context.analysis) ?? '', new Date(workspace.now()).toISOString());
    const digest = reviewDigest(stored);
    const unchecked = uncheckedIn(context.analysis.context);
    const printed = (): string => jsonText(stored);
    return {
      result: { text: prettyJson(stored), digest, unchecked },
      summary: `Materialized.${unchecked.length > 0 ? ` Not checked: ${listed(unchecked)}.` : ''} Review digest: ${digest}`,
      notes: [
        `review digest: ${digest}`,
        ...(unchecked.length > 0 ? [`unchecked: ${listed(unchecked)}`] : []),
      ],
      print: { text: printed, json: printed },
    };
  },
});
