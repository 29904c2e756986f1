import { differences } from '../goal/difference';
import type { Goal } from '../goal/goal';
import type { ArgumentsOf } from '../shared/operations';
import { selectionOfText } from '../workspace/membership';
import { findVersion, lostInWords } from '../workspace/recovery';
import { Refusal } from '../shared/refusal';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { countsLine, section, titleIn } from './reports';
import { requireCorpus, requireGoal, requireVersion } from './require';

async function contentOf(topic: Topic, version: string): Promise<Goal> {
  const found = await findVersion(topic, version);
  if (!found) throw new Refusal(lostInWords(topic, version));
  return found.goal;
}

/** `to` is goal.json unless it is given, and `from` is then whatever came before that. */
export async function diff(topic: Topic, args: ArgumentsOf<'diff'>): Promise<Outcome<'diff'>> {
  const after =
    args.to === undefined ? requireGoal(topic) : await contentOf(topic, requireVersion(topic, args.to));
  const base = args.to === undefined ? topic.lineage.baseOfDraft(after) : undefined;
  const from =
    args.from === undefined
      ? (base ?? topic.lineage.step(after.id)?.supersedes)
      : requireVersion(topic, args.from);
  if (!from)
    throw new Refusal(`${after.id} supersedes no other version, so there is nothing to compare it with.`);
  const before = await contentOf(topic, from);
  const corpus = requireCorpus(topic, [from, after.id]);
  const [was, now] = [
    corpus.membership(selectionOfText(topic, before, from)),
    corpus.membership(selectionOfText(topic, after, base ?? after.id)),
  ];
  const [changed, entering, leaving] = [
    differences(before, after),
    corpus.without(now.members, was.members),
    corpus.without(was.members, now.members),
  ];
  const texts = args.texts ? { texts: { from: before.document.text, to: after.document.text } } : {};
  return {
    result: {
      from,
      to: after.id,
      changed,
      entering,
      leaving,
      stale: now.stale,
      gap_dimensions: now.gap_dimensions,
      ...texts,
    },
    report: [
      `${topic.lineage.label(from)} → ${topic.lineage.label(after.id)}${base ? ', a draft' : ''}`,
      `before: ${countsLine(was)}`,
      `after:  ${countsLine(now)}`,
      ...(changed.length > 0 ? section('Changed', changed) : ['', 'The content is the same.']),
      ...section('Findings that enter', entering, titleIn(corpus)),
      ...section('Findings that leave', leaving, titleIn(corpus)),
      ...section('Dimensions to research', now.gap_dimensions),
    ],
  };
}
