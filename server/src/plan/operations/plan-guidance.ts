import { JsonDocument } from '../../base/json/document';
import { objectOf, prettyJson } from '../../base/json/values';
import { problemsOf } from '../../core/diagnose';
import { FILE, fileOperation, type Outcome } from '../../core/operation';
import type { PlanSummary } from '../../protocol/results';
import { listed } from '../../protocol/text';
import type { Analysis } from '../analysis';
import { planDifference } from '../comparison';
import { planFileOf, type PlanFile } from '../file';
import { fitGuidance, type FittedGuidance } from '../guidance';
import { unlessDamaged } from '../harnery/governor';
import { planCommand } from '../harnery/next-step';
import { sourcePlanOf } from '../harnery/plan-context';
import { roundsOf, type Candidate } from '../harnery/rounds';
import { planSummary } from '../harnery/summary';
import { requirePlan } from '../require';

function graphInWords({ plan, root }: Analysis): string {
  const items = plan.items.map(
    ({ key, template, dependencies }) =>
      `${key} [${template}]${dependencies.length > 0 ? ` needs ${dependencies.map(({ name }) => name).join(', ')}` : ''}`,
  );
  return items.length === 0
    ? ''
    : `Use these items in this order, with no "root" key: ${items.join('; ')}.${root ? ` The one final outcome is ${root.key}.` : ''}`;
}

interface Guidance extends FittedGuidance {
  /** The `harn` line that carries the text, or else why there is none. */
  command: string | null;
  note: string;
  project: string | null;
  replaceable: boolean;
  /** The plan that the draft answers. */
  plan: string | null;
  /** What is still wrong with the draft. While there is any, the text has no fix. */
  errors: string[];
}

function errorsIn(plan: PlanFile): string[] {
  return problemsOf(plan, 'error').map(({ message }) => message);
}

/** What was wrong with the planner's last text, or with the draft where there is none: our errors, and its reviewers'. */
function faultsOfRefused(
  draft: PlanFile,
  refused: Candidate | undefined,
  summary: PlanSummary | undefined,
): string[] {
  const original = refused?.plan
    ? planFileOf(draft.workspace, draft.key, new JsonDocument(prettyJson(refused.plan)))
    : draft;
  const findings = summary?.review_findings ?? [];
  const blocking = findings.filter(
    ({ round, severity }) => round === findings.at(-1)?.round && severity === 'blocking',
  );
  const faults = [
    ...errorsIn(original),
    ...(refused?.lost ? [`Its last text is lost: ${refused.lost}`] : []),
    ...blocking.map((finding) => `${finding.summary} ${finding.recommendation}`),
  ];
  return [...new Set(faults)];
}

function verbThatTakesReason({ status, next }: PlanSummary): 'reject' | 'retry' | undefined {
  if (status === 'proposed') return 'reject';
  return status === 'attention' && next ? 'retry' : undefined;
}

function whyNoCommand(summary: PlanSummary | undefined): string {
  if (!summary) {
    return "This draft has no governor. Name the plan's folder as its governor to get the command.";
  }
  const instead =
    summary.next_note || 'Run the governor, and give this when you reject or retry its next plan.';
  return `Harnery takes no reason for a plan that is ${summary.status.replace('_', ' ')}. ${instead}`;
}

export const planGuidance = fileOperation({
  summary:
    "turn a plan's faults and their fix into a reason for `retry` or `reject`; give the plan's folder as --governor",
  command: {
    name: 'plan guidance',
    example: 'draft.plan.json --governor .harnery/governors/GOAL/plans/PLAN',
    judgesPlans: true,
  },
  scope: 'reads files',
  parameters: { file: FILE },
  prepare(workspace, { file }): Outcome<Guidance> {
    const draft = requirePlan(workspace, file);
    const home = sourcePlanOf(workspace, file);
    const summary = home && planSummary(home.governor, home.planId);
    const refused = home && unlessDamaged(() => roundsOf(home.governor, home.planId).at(-1));

    const errors = errorsIn(draft);
    const faults = faultsOfRefused(draft, refused, summary);

    // The fix is what the person wrote, and only once Harnery would take it.
    const { lines } = planDifference(refused?.plan ?? {}, objectOf(draft.document.value), true);
    const hasFix = errors.length === 0 && lines.length > 0;
    const fitted = fitGuidance({
      faults: faults.length > 0 ? `The last plan's faults: ${faults.join(' ')}` : (summary?.cause ?? ''),
      changes: hasFix ? lines : [],
      graph: hasFix ? graphInWords(draft.analysis) : '',
    });
    const { text, left_out: leftOut } = fitted;

    const verb = summary && verbThatTakesReason(summary);
    const command = home && verb ? planCommand(home.governor, home.planId, verb, text || undefined) : null;
    const note = command === null ? whyNoCommand(summary) : '';
    return {
      result: {
        ...fitted,
        command,
        note,
        project: home?.governor.project ?? null,
        replaceable: summary?.replaceable ?? false,
        plan: summary?.id ?? null,
        errors,
      },
      report: [text],
      notes: [command ?? note],
      warnings: [
        ...errors.map((message) => `Not fixed, so the guidance has the faults alone: ${message}`),
        ...(leftOut.length > 0
          ? [
              `Harnery takes 2,000 characters, so this leaves out: ${listed(leftOut)}. With --format json, "full_text" has it all.`,
            ]
          : []),
      ],
    };
  },
});
