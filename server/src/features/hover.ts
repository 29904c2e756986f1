import { contentOf } from '../goal/versions';
import { stringAt } from '../json/tree';
import { easingsOfStep } from '../proof/easing-history';
import { proofOf } from '../proof/receipts';
import { bullets, paragraphs, plain } from '../protocol/markdown';
import { easingInWords, proofInWords } from '../protocol/proof';
import { explain } from '../research/explain';
import { archivedMembers, obstacleTo, selectionOf, selectionOfText } from '../research/membership';
import type { Topic } from '../research/topic';
import type { Subject, SubjectOf } from '../rules/context/context';
import { tallyInWords, versionCountsInWords, whyNoCounts } from './counts';
import type { Mention } from './mentions';
import type { Hover } from './shapes';

function named(topic: Topic, version: string): string {
  const alias = topic.lineage.alias(version);
  return `\`${version}\`${alias ? ` ${plain(alias)}` : ''}`;
}

/** VS Code draws no space between a table's columns. */
const GUTTER = '&emsp;';

function versionLabel(topic: Topic, version: string): string {
  const { lineage } = topic;
  return (
    named(topic, version) +
    (version === lineage.current ? ' (current)' : lineage.isRetired(version) ? ' (retired)' : '')
  );
}

function versionHover(topic: Topic, version: string): string {
  const [step, proof] = [topic.lineage.step(version), proofOf(topic, version)];
  const { revision, supersedes } = step ?? {};
  const successors = topic.lineage.successors(version);
  const counts = versionCountsInWords(topic, version);
  const dimensions = contentOf(topic, version)?.dimensions;
  return paragraphs(
    `**Goal version** ${versionLabel(topic, version)}${revision?.date ? ` · ${plain(revision.date)}` : ''}`,
    revision ? plain(revision.rationale) : 'No rationale is recorded.',
    revision ? bullets(revision.changed.map((text) => plain(text))) : undefined,
    proof !== null && `Proved ${plain(proofInWords(proof))}`,
    ...(step ? easingsOfStep(topic, step) : []).map((easing) => plain(easingInWords(easing))),
    [
      supersedes ? `Supersedes ${named(topic, supersedes)}` : 'The first version',
      ...successors.map((next) => `superseded by ${named(topic, next)}`),
    ].join(' · '),
    counts && `${plain(counts)}${dimensions ? ` · ${plain(dimensions.join(', '))}` : ''}`,
  );
}

function findingHover({ topic, finding, shelf }: Mention & { kind: 'finding' }): string {
  const { corpus } = topic;
  if (!corpus) return paragraphs(`**${plain(finding.title)}**`, plain(whyNoCounts(topic, '')));
  const {
    title,
    dimension,
    gathered_under: origin,
    freshness,
    versions,
  } = explain(topic, corpus, finding, shelf);
  const gathered =
    origin === null
      ? 'origin not recorded'
      : `gathered under ${topic.lineage.has(origin) ? named(topic, origin) : plain(origin)}`;
  const rows = versions.map(
    ({ version, member, reason }) =>
      `| ${versionLabel(topic, version)}${GUTTER} | ${member ? '✓ in' : '✗ out'}: ${plain(reason)} |`,
  );
  return paragraphs(
    `**${plain(title)}**`,
    `${plain(dimension)} · ${plain(finding.verdict ?? 'not verified')} · ${gathered}`,
    plain(freshness.replace(/^./, (first) => first.toUpperCase())),
    ['| Version | Membership |', '| :-- | :-- |', ...rows].join('\n'),
  );
}

export function mentionHover(mention: Mention): Hover {
  const { span, topic } = mention;
  if (!topic) return { span, markdown: 'No topic here has this version.' };
  const key = `hover ${mention.kind === 'finding' ? mention.path : mention.version}`;
  return {
    span,
    markdown: topic.derive(key, () =>
      mention.kind === 'finding' ? findingHover(mention) : versionHover(topic, mention.version),
    ),
  };
}

function dimensionRows(topic: Topic, dimension: string): string[] {
  return topic.lineage.versions.toReversed().map((version) => {
    const selection = obstacleTo(topic, version) ? undefined : selectionOf(topic, version);
    const tally = selection?.dimensions.includes(dimension)
      ? topic.corpus?.tally(dimension, selection)
      : undefined;
    const archived = selection
      ? archivedMembers(topic, selection).filter((each) => each.dimension === dimension).length
      : 0;
    return `| ${versionLabel(topic, version)}${GUTTER} | ${tally ? tallyInWords(tally, archived) : selection ? 'not a dimension' : 'unknown'} |`;
  });
}

function draftRow({ goal, topic }: SubjectOf<'goal'>, dimension: string): string[] {
  if (!goal || !topic?.corpus || goal.id === topic.lineage.current) return [];
  return [`| this draft | ${tallyInWords(topic.corpus.tally(dimension, selectionOfText(topic, goal)))} |`];
}

/** On an entry of `dimensions` or `gap_dimensions`, or a finding's own dimension. */
export function dimensionHover(subject: Subject, offset: number): Hover | undefined {
  const { topic } = subject;
  const string = stringAt(subject.document.root, offset);
  if (
    !topic ||
    !string ||
    !/^(?:(?:gap_)?dimensions\.\d+|extensions\.harness\.dimension)$/.test(string.path.join('.'))
  )
    return undefined;
  const { value: dimension, span } = string;
  const heading = paragraphs(
    `**Dimension** ${plain(dimension)}`,
    plain(topic.config?.dimensions?.get(dimension) ?? ''),
  );
  if (!topic.corpus) return { span, markdown: paragraphs(heading, plain(whyNoCounts(topic, ''))) };
  const rows = topic.derive(`rows ${dimension}`, () => dimensionRows(topic, dimension));
  const table = [
    '| Version | Findings |',
    '| :-- | :-- |',
    ...(subject.kind === 'goal' ? draftRow(subject, dimension) : []),
    ...rows,
  ];
  return { span, markdown: paragraphs(heading, table.join('\n')) };
}
