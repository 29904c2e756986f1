import { JsonDocument } from '../../json/document';
import { objectOf, prettyJson } from '../../json/values';
import type { Analysis } from '../../plan/analysis';
import { writtenBackwards } from '../../plan/backwards';
import { planDifference } from '../../plan/comparison';
import { fixAll } from '../../plan/fix-all';
import { unlessDamaged } from '../../plan/governor/governor';
import { planCommand } from '../../plan/governor/next-step';
import { sourcePlanOf } from '../../plan/governor/plan-context';
import { roundsOf } from '../../plan/governor/rounds';
import { escapeForTerminal, shorten } from '../../protocol/text';
import { planRuleContext } from '../../rules/context/context';
import { problemsOf } from '../../rules/diagnose';
import { requirePlan } from '../../rules/plan/require';
import { planSummary } from '../../rules/plan/summary';
import { FILE } from '../common-parameters';
import { fileOperation, type Outcome } from '../operation';

/** What `--reason` takes, in UTF-16 units. */
const LONGEST_REASON = 2000;

function graphInWords({ plan, root }: Analysis): string {
  const items = plan.items.map(
    ({ key, template, dependencies }) =>
      `${key} [${template}]${dependencies.length > 0 ? ` needs ${dependencies.map(({ name }) => name).join(', ')}` : ''}`,
  );
  return items.length === 0
    ? ''
    : `Use these items in this order, with no "root" key: ${items.join('; ')}.${root ? ` The one final outcome is ${root.key}.` : ''}`;
}

/** Each part gets what the shorter ones leave of an equal share. */
function fitReason(parts: string[]): string {
  const said = parts.filter(Boolean).map(escapeForTerminal);
  let [room, share] = [LONGEST_REASON - said.length, LONGEST_REASON];
  for (const [at, { length }] of said.toSorted((a, b) => a.length - b.length).entries()) {
    share = Math.floor(room / (said.length - at));
    if (length > share) break;
    room -= length;
  }
  return said.map((part) => shorten(part, share)).join(' ');
}

export const planGuidance = fileOperation({
  summary:
    "turn a plan's faults and their mend into a reason for `retry` or `reject`; give the plan's folder as --governor",
  command: {
    name: 'plan guidance',
    example: 'draft.plan.json --governor .harnery/governors/GOAL/plans/PLAN',
    judgesPlans: true,
  },
  scope: 'reads files',
  parameters: { file: FILE },
  prepare(
    workspace,
    { file },
  ): Outcome<{
    text: string;
    command: string | null;
    note: string;
    project: string | null;
    replaceable: boolean;
  }> {
    const context = requirePlan(workspace, file);
    const home = sourcePlanOf(workspace, file);
    const summary = home && planSummary(home.governor, home.planId);
    const refused = home && unlessDamaged(() => roundsOf(home.governor, home.planId).at(-1));
    const original = refused?.plan ?? objectOf(context.document.value);
    const judged = refused?.plan
      ? planRuleContext(workspace, file, new JsonDocument(prettyJson(original)))
      : context;
    const fixed = fixAll(context.analysis, writtenBackwards(context.analysis)?.certain).analysis;
    const left = problemsOf(planRuleContext(workspace, file, fixed.plan.document), 'error').map(
      ({ message }) => message,
    );
    const last = summary?.review_findings.at(-1)?.round;
    const faults = [
      ...problemsOf(judged, 'error').map(({ message }) => message),
      ...(refused?.lost ? [`Its last text is lost: ${refused.lost}`] : []),
      ...(summary?.review_findings ?? [])
        .filter(({ round, severity }) => round === last && severity === 'blocking')
        .map(({ summary: said, recommendation }) => `${said} ${recommendation}`),
    ];
    const { lines } = planDifference(original, objectOf(fixed.plan.document.value));
    const text = fitReason([
      faults.length > 0
        ? `The last plan's faults: ${[...new Set(faults)].join(' ')}`
        : (summary?.cause ?? ''),
      lines.length > 0 ? `The mend: ${lines.join('; ')}.` : '',
      left.length === 0 ? graphInWords(fixed) : '',
    ]);
    const verb =
      summary?.status === 'proposed'
        ? 'reject'
        : summary?.status === 'attention' && summary.next
          ? 'retry'
          : undefined;
    const note = !summary
      ? "Name the plan's folder as its governor to get the command."
      : verb
        ? ''
        : `Harnery takes no reason for a plan that is ${summary.status.replace('_', ' ')}. ${summary.next_note || 'Run the governor, and give this when you reject or retry its next plan.'}`;
    const command = home && verb ? planCommand(home.governor, home.planId, verb, text) : null;
    return {
      result: {
        text,
        command,
        note,
        project: home?.governor.project ?? null,
        replaceable: summary?.replaceable ?? false,
      },
      report: [text],
      notes: [command ?? note],
      warnings: left.map((message) => `Not mended: ${message}`),
    };
  },
});
