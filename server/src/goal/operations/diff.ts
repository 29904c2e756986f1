import { topicOperation, type Outcome } from '../../core/operation';
import { aFlag, aText, optional } from '../../core/parameters';
import { section } from '../../core/sections';
import { membershipOf, membershipOfText } from '../../kinds/research/membership';
import { countsLines } from '../../kinds/research/membership-text';
import { requireCorpus } from '../../kinds/research/require';
import { linkIn, titleIn } from '../../kinds/research/rows';
import { easingInWords } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { Comparison } from '../../protocol/results';
import type { ComparedVersions } from '../../protocol/topic-page';
import { differences } from '../difference';
import { baseOfDraft } from '../goal-state';
import { easingsBetween } from '../proof/easing-history';
import { requireContent, requireGoal, requireVersion } from '../require';

export const diff = topicOperation({
  summary: 'show what changed between two versions, and which findings enter and leave',
  command: { name: 'diff', example: 'my-topic gv-0123456789ab' },
  editorCommand: 'compareVersions',
  scope: 'reads topic',
  parameters: {
    from: optional(aText('by default, whatever came before the other', '[from]')),
    to: optional(aText('by default, goal.json', '[to]')),
    texts: aFlag('return both texts'),
    rows: aFlag('return titles and paths too'),
  },
  prepare(topic, args): Outcome<Comparison & Partial<ComparedVersions>> {
    const { lineage } = topic;
    const after =
      args.to === undefined ? requireGoal(topic) : requireContent(topic, requireVersion(topic, args.to));
    const base = args.to === undefined ? baseOfDraft(lineage, after) : undefined;
    const from =
      args.from === undefined
        ? (base ?? lineage.step(after.id)?.supersedes)
        : requireVersion(topic, args.from);
    if (!from) {
      throw new Refusal(`${after.id} supersedes no other version, so there is nothing to compare it with.`);
    }
    const before = requireContent(topic, from);
    const corpus = requireCorpus(topic, [from, after.id]);
    const was = membershipOf(topic, corpus, from) ?? membershipOfText(topic, corpus, before);
    const now =
      (base ? undefined : membershipOf(topic, corpus, after.id)) ?? membershipOfText(topic, corpus, after);
    const had = [...was.membership.members, ...was.archived];
    const has = [...now.membership.members, ...now.archived];
    const changed = differences(before, after);
    const entering = corpus.without(has, had);
    const leaving = corpus.without(had, has);
    const { stale, gap_dimensions } = now.membership;
    const easings = easingsBetween(topic, before, after);
    const title = (id: string): string => `${titleIn(topic)(id)}${corpus.find(id) ? '' : ' (archived)'}`;
    const row = linkIn(topic);
    return {
      result: {
        from,
        to: after.id,
        changed,
        eased: easings.map(({ id }) => id),
        entering,
        leaving,
        stale,
        gap_dimensions,
        ...(args.rows && { easings, rows: { entering: entering.map(row), leaving: leaving.map(row) } }),
        ...(args.texts && { texts: { from: before.document.text, to: after.document.text } }),
      },
      report: [
        `${lineage.label(from)} → ${lineage.label(after.id)}${base ? ', a draft' : ''}`,
        ...countsLines(was.membership).map((line) => `before: ${line}`),
        ...countsLines(now.membership).map((line) => `after:  ${line}`),
        ...(changed.length > 0 ? section('Changed', changed) : ['', 'The content is the same.']),
        ...section('Eased', easings, easingInWords),
        ...section('Findings that enter', entering, title),
        ...section('Findings that leave', leaving, title),
        ...section('Dimensions to research', gap_dimensions),
      ],
    };
  },
});
