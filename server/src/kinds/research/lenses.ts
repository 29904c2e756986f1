// The lenses of a finding, and those that count a research goal's members.
import { dirname } from 'node:path';
import type { Lens } from '../../core/features';
import { dimensionEntries, type Goal } from '../../goal/goal';
import { count } from '../../protocol/text';
import { countsInWords, tallyInWords, whyNoCounts } from './counts';
import { exclusionInWords, exclusionOf } from './exclusions';
import { explain } from './explain';
import type { ResearchFile } from './file';
import { expiryInWords } from './freshness';
import { membershipBlocker, selectionOfText } from './membership';
import type { Topic } from './topic';

const MOST_DIMENSIONS = 100;

export function findingLenses({ finding, place, key, topic }: ResearchFile): Lens[] {
  if (!topic?.corpus || !finding || place === 'astray' || place === 'alone') return [];

  const { corpus, lineage } = topic;
  const args = { topic: topic.folder, finding: finding.id };
  const origin: Lens = {
    title: finding.gatheredUnder ? `gathered under ${finding.gatheredUnder}` : 'origin not recorded',
    isState: true,
    command: 'showHistory',
    args,
  };
  const exclusion = exclusionOf(topic, lineage.current ?? '', finding.id);
  const inclusion = exclusion
    ? [{ title: exclusionInWords(exclusion) }, { title: 'Include', command: 'include', args }]
    : [];
  if (place === 'set aside') {
    const archived = dirname(key) === topic.paths.archive;
    return [
      origin,
      { title: `${archived ? 'archived' : 'quarantined'}: serves no version`, command: 'why', args },
      ...(archived ? [{ title: 'Bring Back', command: 'unarchive', args }] : []),
      ...inclusion,
    ];
  }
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
    // By its path, since another file may have its id.
    {
      title:
        finding.verdict === 'falsified' ? 'falsified' : expiryInWords(finding, corpus.freshness, corpus.now),
      command: 'recordVerification',
      args: { ...args, finding: key },
    },
    ...(now?.member ? [{ title: 'Exclude', command: 'exclude', args: { ...args, ask: true } }] : inclusion),
  ];
}

/** For the whole goal, and then for each of its dimensions. */
export function countLenses(topic: Topic, goal: Goal): [Lens, ...Lens[]] {
  const { current = goal.id } = topic.lineage;
  const args = { topic: topic.folder };
  const selection = selectionOfText(topic, goal);
  const corpus = membershipBlocker(topic, current) ? undefined : topic.corpus;
  if (!corpus) return [{ title: whyNoCounts(topic, current), command: 'showCorpus', args }];

  const tallies = dimensionEntries(goal)
    .slice(0, MOST_DIMENSIONS)
    .map(({ dimension, path }) => ({
      offset: goal.document.span(path).start,
      title: `${dimension}: ${tallyInWords(corpus.tally(dimension, selection))}`,
      command: 'showFindings',
      args: { ...args, dimension },
    }));
  return [{ title: countsInWords(corpus.counts(selection)), command: 'showCorpus', args }, ...tallies];
}
