import { sha256 } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import { objectOf, prettyJson } from '../../base/json/values';
import { asDocument } from '../../base/store/files';
import { planWrite } from '../../base/write/changes';
import { copyToKeep } from '../../base/write/discarded';
import { refuseErrors } from '../../core/diagnose';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import { aText, optional } from '../../core/parameters';
import { Refusal } from '../../protocol/refusal';
import { rootKey } from '../analysis';
import { planDifference, type PlanDifference } from '../comparison';
import { planFileOf } from '../file';
import { planCommand } from '../harnery/next-step';
import { sourcePlanOf } from '../harnery/plan-context';
import { authoredForm } from '../harnery/rounds';
import { planSummary } from '../harnery/summary';
import { requirePlan } from '../require';
import { fatalFaultIn, storedForm } from '../stored';

export const planReplace = fileOperation({
  summary:
    "put a fixed plan in the place of a pending proposal that needs no review, and keep a copy; give the plan's folder as --governor",
  command: {
    name: 'plan replace',
    example: 'draft.plan.json --governor .harnery/governors/GOAL/plans/PLAN --dry-run',
    judgesPlans: true,
  },
  scope: 'writes files',
  parameters: {
    file: FILE,
    replacing: optional(aText('refuse unless the proposal still has the digest that a preview gave')),
  },
  prepare(
    workspace,
    { file, replacing },
  ): Outcome<PlanDifference & { path: string; kept: string; replacing: string; next: string }> {
    const home = sourcePlanOf(workspace, file);
    if (!home) {
      throw new Refusal('Name the plan to replace: --governor .harnery/governors/GOAL/plans/PLAN.', 'usage');
    }
    const { governor, planId } = home;
    const { status, replaceable, proposal } = planSummary(governor, planId);
    const before = proposal === null ? undefined : workspace.files.readSaved(proposal, asDocument);
    if (!replaceable || proposal === null || !before) {
      throw new Refusal(
        `Not replaced: ${planId} ${status === 'proposed' ? 'is under a review policy' : `is ${status.replace('_', ' ')}`}. \`goalpost plan guidance\` gives a reason for the planner instead.`,
      );
    }
    if (governor.isRunning()) throw new Refusal('Not replaced: the governor is running.', 'locked');
    const digest = sha256(before.source);
    if (replacing !== undefined && replacing !== digest) {
      throw new Refusal('Not replaced: the proposal has changed since the preview.', 'changed');
    }
    const context = requirePlan(workspace, file);
    refuseErrors(context, 'Harnery would refuse this plan');
    const stored = storedForm(
      objectOf(context.document.value),
      planId,
      rootKey(context.analysis) ?? '',
      new Date(workspace.now()).toISOString(),
    );
    const document = new JsonDocument(prettyJson(stored));
    refuseErrors(planFileOf(workspace, proposal, document), 'Approval would refuse this plan');
    const change = planDifference(authoredForm(objectOf(before.value)), authoredForm(stored));
    if (change.lines.length === 0 && !fatalFaultIn(objectOf(before.value), planId)) {
      throw new Refusal(`No change: ${planId} already proposes this.`);
    }
    const copy = copyToKeep(workspace, proposal, before.source);
    const next = planCommand(governor, planId, 'approve');
    const summary = `Replaced the proposal of ${planId}. The old one is kept in ${copy.path}`;
    return {
      result: { ...change, path: proposal, kept: copy.path, replacing: digest, next },
      summary,
      report: [...change.lines, summary, `next: ${next}`],
      changes: planWrite(proposal, before, document.source),
      discarded: [copy],
    };
  },
});
