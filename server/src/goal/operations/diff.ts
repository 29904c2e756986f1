import type { Outcome } from '../../core/operation';
import { aFlag, aText, optional } from '../../core/parameters';
import { section } from '../../core/sections';
import { easingInWords } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { Comparison, FindingLink } from '../../protocol/results';
import { type StepChanges, stepChangesInWords } from '../../protocol/steps';
import type { ComparedVersions } from '../../protocol/topic-page';
import { differences } from '../difference';
import type { Goal } from '../goal';
import { GoalFolder } from '../goal-folder';
import { baseOfDraft } from '../goal-state';
import { findingsIn, kindOf } from '../kind';
import { topicOperation } from '../operation';
import { easingsBetween } from '../proof/easing-history';
import { requireContent, requireGoal, requireVersion } from '../require';

/** As Reshape would mint it. */
function goalAsEdited(topic: GoalFolder): Goal {
  const goal = requireGoal(topic);
  const { steps } = kindOf(topic, goal);
  return steps?.isDraft(topic, goal) ? steps.withPlanFile(topic, goal, undefined, true) : goal;
}

export const diff = topicOperation({
  summary: 'show what changed between two versions, and which findings or steps carry',
  command: { name: 'diff', example: 'my-topic gv-0123456789ab' },
  editorCommand: 'compareVersions',
  scope: 'reads topic',
  parameters: {
    from: optional(aText('by default, whatever came before the other', '[from]')),
    to: optional(aText('by default, goal.json', '[to]')),
    texts: aFlag('return both texts'),
    rows: aFlag('return titles and paths too'),
  },
  prepare(
    topic,
    args,
  ): Outcome<Comparison & Partial<ComparedVersions> & { steps?: StepChanges | undefined }> {
    const { lineage } = topic;
    const after =
      args.to === undefined ? goalAsEdited(topic) : requireContent(topic, requireVersion(topic, args.to));
    const base = args.to === undefined ? baseOfDraft(lineage, after) : undefined;
    const from =
      args.from === undefined
        ? (base ?? lineage.step(after.id)?.supersedes)
        : requireVersion(topic, args.from);
    if (!from) {
      throw new Refusal(`${after.id} supersedes no other version, so there is nothing to compare it with.`);
    }
    const before = requireContent(topic, from);
    const findings = findingsIn(topic);
    const members = findings?.compare(before, after, base !== undefined);
    const fields = members?.fields ?? { entering: [], leaving: [], stale: [], gap_dimensions: [] };
    const changed = differences(before, after);
    const plan = kindOf(topic, after).steps?.compare(topic, before, after);
    const easings = easingsBetween(topic, before, after);
    const rowsOf = (ids: string[]): FindingLink[] => ids.flatMap((id) => findings?.link(id) ?? []);

    return {
      result: {
        from,
        to: after.id,
        changed,
        eased: easings.map(({ id }) => id),
        ...fields,
        steps: plan?.steps,
        ...(args.rows && {
          easings,
          rows: { entering: rowsOf(fields.entering), leaving: rowsOf(fields.leaving) },
        }),
        ...(args.texts && { texts: { from: before.document.text, to: after.document.text } }),
      },
      report: [
        `${lineage.label(from)} → ${lineage.label(after.id)}${base ? ', a draft' : ''}`,
        ...(members?.counts ?? []),
        ...(plan ? [stepChangesInWords(plan.steps)] : []),
        ...(changed.length > 0 ? section('Changed', changed) : ['', 'The content is the same.']),
        ...section('Eased', easings, easingInWords),
        ...(members?.sections ?? []),
        ...(plan?.sections ?? []),
      ],
    };
  },
});
