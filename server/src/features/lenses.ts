import { expiryInWords } from '../goal/freshness';
import { dimensionEntries, type Goal } from '../goal/goal';
import { difference } from '../shared/span';
import { outcomeInWords } from '../plan/analysis';
import { planId } from '../plan/plan';
import { count } from '../shared/text';
import { explain } from '../workspace/explain';
import { countsOf, obstacleTo, selectionOfText } from '../workspace/membership';
import type { Subject, SubjectOf } from '../workspace/subject';
import type { Topic } from '../workspace/topic';
import { countsInWords, tallyInWords, whyNoCounts } from './counts';

export interface Lens {
  /** Undefined for the top of the file. */
  offset?: number;
  title: string;
  /** Without its `goalpost.` prefix. */
  command?: string;
  args?: Record<string, unknown>;
}

function idLens(id: string): Lens {
  return { title: id, command: 'copyId', args: { id } };
}

function goalLenses(goal: Goal, topic: Topic): Lens[] {
  const { current = goal.id } = topic.lineage;
  const args = { topic: topic.folder };
  const base = topic.lineage.baseOfDraft(goal) ?? (goal.id === current ? undefined : current);
  const selection = selectionOfText(topic, goal, base);
  const corpus = obstacleTo(topic, current) ? undefined : topic.corpus;
  const entries = corpus ? dimensionEntries(goal).slice(0, 100) : [];
  return [
    base
      ? {
          title: topic.lineage.label(base, `draft of ${base}`),
          command: 'compareVersions',
          args: { ...args, from: base, draft: true },
        }
      : { title: topic.lineage.label(current, 'current'), command: 'showHistory', args },
    {
      title: corpus ? countsInWords(corpus.counts(selection)) : whyNoCounts(topic, current),
      command: 'showCorpus',
      args,
    },
    { title: 'Reshape', command: 'reshape', args },
    ...(base ? [{ title: 'Restore', command: 'restore', args }] : []),
    { title: 'Update', command: 'update', args },
    ...entries.flatMap(({ dimension, path }) =>
      corpus
        ? [
            {
              offset: goal.document.span(path).start,
              title: `${dimension}: ${tallyInWords(corpus.tally(dimension, selection))}`,
              command: 'showFindings',
              args: { ...args, dimension },
            },
          ]
        : [],
    ),
  ];
}

function snapshotLenses({ named, goal }: SubjectOf<'snapshot'>, topic: Topic): Lens[] {
  const args = { topic: topic.folder };
  if (goal?.id !== named)
    return [{ title: `immutable snapshot, but no longer ${named}`, command: 'recover', args }];
  const counts = countsOf(topic, named);
  const state =
    named === topic.lineage.current ? 'current' : topic.lineage.isRetired(named) ? 'retired' : 'superseded';
  return [
    { title: topic.lineage.label(named, `immutable snapshot, ${state}`), command: 'showHistory', args },
    { title: counts ? countsInWords(counts) : whyNoCounts(topic, named), command: 'showCorpus', args },
    { title: 'Compare', command: 'compareVersions', args: { ...args, from: named } },
  ];
}

function findingLenses({ finding, place }: SubjectOf<'finding'>, topic: Topic): Lens[] {
  const { corpus, lineage } = topic;
  if (!finding || !corpus || place === 'astray' || place === 'alone') return [];
  const args = { topic: topic.folder, finding: finding.id };
  const origin: Lens = {
    title: finding.gatheredUnder ? `gathered under ${finding.gatheredUnder}` : 'origin not recorded',
    command: 'showHistory',
    args,
  };
  if (place === 'shelf') return [origin, { title: 'set aside: serves no version' }];
  const { versions } = explain(topic, corpus, finding, undefined);
  const served = versions.filter(({ member }) => member);
  const now = versions.find(({ current }) => current);
  const names =
    served.length > 3
      ? count(served.length, 'version')
      : served.map(({ version }) => lineage.alias(version) ?? version).join(', ');
  return [
    origin,
    {
      title: `serves ${names || 'no version'}${served.length > 0 && !now?.member ? ', not the current one' : ''}`,
      command: 'why',
      args,
    },
    { title: expiryInWords(finding, corpus.freshness, corpus.now), command: 'recordVerification', args },
    ...(now?.member
      ? [{ title: 'Exclude', command: 'exclude', args }]
      : now?.reason === 'excluded'
        ? [{ title: 'Include', command: 'include', args }]
        : []),
  ];
}

function planLenses({ analysis, document, key, status }: SubjectOf<'plan'>): Lens[] {
  const id = planId(document);
  const args = { file: key };
  return [
    ...(id ? [idLens(id)] : []),
    { title: outcomeInWords(analysis), command: 'showGraph', args },
    status
      ? { title: `${status} · ${analysis.context.source}` }
      : { title: analysis.context.source, command: 'chooseGovernor', args },
    { title: 'Show Graph', command: 'showGraph', args },
  ];
}

export function lensesOf(subject: Subject): Lens[] {
  const { topic } = subject;
  switch (subject.kind) {
    case 'goal':
      return subject.goal ? [idLens(subject.goal.id), ...(topic ? goalLenses(subject.goal, topic) : [])] : [];
    case 'snapshot':
      return [
        ...(subject.goal ? [idLens(subject.goal.id)] : []),
        ...(topic ? snapshotLenses(subject, topic) : []),
      ];
    case 'finding':
      return topic ? findingLenses(subject, topic) : [];
    case 'plan':
      return planLenses(subject);
    default:
      return [];
  }
}

/** The lenses of the last sound text, moved to where their lines are now, so that nothing jumps. */
export function heldStill(lenses: readonly Lens[], soundText: string, text: string): Lens[] {
  const { start, end } = difference(soundText, text);
  const moved = (offset: number): number =>
    offset >= end
      ? offset + text.length - soundText.length
      : Math.min(offset, Math.max(start, end + text.length - soundText.length));
  return lenses.map((lens) => (lens.offset === undefined ? lens : { ...lens, offset: moved(lens.offset) }));
}
