import { objectOf, prettyJson } from '../json/values';
import { rootKey } from '../plan/analysis';
import { PLAN_ID, reviewDigest, storedForm } from '../plan/stored';
import type { ArgumentsOf } from '../shared/operations';
import { quote } from '../shared/text';
import { Refusal } from '../shared/refusal';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';
import { refuseErrors } from './require';
import { requirePlan } from './require-plan';

export function materialize(
  workspace: Workspace,
  { file, planId }: ArgumentsOf<'materialize'>,
): Outcome<'materialize'> {
  if (!PLAN_ID.test(planId))
    throw new Refusal(`${quote(planId)} is not a plan id, such as plan-0001-0a1b2c3d.`);
  const subject = requirePlan(workspace, file);
  refuseErrors(subject, 'Harnery would refuse this plan');
  const stored = storedForm(
    objectOf(subject.document.value),
    planId,
    rootKey(subject.analysis) ?? '',
    new Date(workspace.now()).toISOString(),
  );
  return { result: { text: prettyJson(stored), digest: reviewDigest(stored) }, report: [] };
}
