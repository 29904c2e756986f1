// Hovers for a finding and a dimension, as Markdown.
import { stringAt } from '../../base/json/tree';
import type { Hover } from '../../core/features';
import { versionInMarkdown, versionLabel } from '../../goal/editor/mentions';
import { escapeMarkdown, paragraphs } from '../../protocol/markdown';
import { tallyInWords, whyNoCounts } from './counts';
import { explain } from './explain';
import type { ResearchFile } from './file';
import { archivedMembers, membershipBlocker, selectionOf, selectionOfText } from './membership';
import type { Located, Topic } from './topic';

/** VS Code draws no space between a table's columns. */
const GUTTER = '&emsp;';

export function findingHover(topic: Topic, { finding, setAsideIn }: Located): string {
  const { corpus } = topic;
  if (!corpus) {
    return paragraphs(`**${escapeMarkdown(finding.title)}**`, escapeMarkdown(whyNoCounts(topic, '')));
  }
  const {
    title,
    dimension,
    gathered_under: origin,
    freshness,
    versions,
  } = explain(topic, corpus, finding, setAsideIn);
  const gathered =
    origin === null
      ? 'origin not recorded'
      : `gathered under ${topic.lineage.has(origin) ? versionInMarkdown(topic, origin) : escapeMarkdown(origin)}`;
  const rows = versions.map(
    ({ version, member, reason }) =>
      `| ${versionLabel(topic, version)}${GUTTER} | ${member ? '✓ in' : '✗ out'}: ${escapeMarkdown(reason)} |`,
  );
  return paragraphs(
    `**${escapeMarkdown(title)}**`,
    `${escapeMarkdown(dimension)} · ${escapeMarkdown(finding.verdict ?? 'not verified')} · ${gathered}`,
    escapeMarkdown(freshness.replace(/^./, (first) => first.toUpperCase())),
    ['| Version | Membership |', '| :-- | :-- |', ...rows].join('\n'),
  );
}

function dimensionInVersion(topic: Topic, dimension: string, version: string): string {
  const selection = membershipBlocker(topic, version) ? undefined : selectionOf(topic, version);
  if (!selection) return 'unknown';
  if (!topic.corpus || !selection.dimensions.includes(dimension)) return 'not a dimension';

  const archived = archivedMembers(topic, selection).filter((finding) => finding.dimension === dimension);
  return tallyInWords(topic.corpus.tally(dimension, selection), archived.length);
}

function dimensionRows(topic: Topic, dimension: string): string[] {
  const newestFirst = topic.lineage.versions.toReversed();
  return newestFirst.map(
    (version) =>
      `| ${versionLabel(topic, version)}${GUTTER} | ${dimensionInVersion(topic, dimension, version)} |`,
  );
}

function draftRow({ goal, topic }: ResearchFile & { kind: 'goal' }, dimension: string): string[] {
  if (!goal || !topic?.corpus || goal.id === topic.lineage.current) return [];
  return [`| this draft | ${tallyInWords(topic.corpus.tally(dimension, selectionOfText(topic, goal)))} |`];
}

/** On an entry of `dimensions` or `gap_dimensions`, or a finding's own dimension. */
export function dimensionHover(context: ResearchFile, offset: number): Hover | undefined {
  const { topic } = context;
  const string = stringAt(context.document.root, offset);
  if (
    !topic ||
    !string ||
    !/^(?:(?:gap_)?dimensions\.\d+|extensions\.harness\.dimension)$/.test(string.path.join('.'))
  ) {
    return undefined;
  }
  const { value: dimension, span } = string;
  const heading = paragraphs(
    `**Dimension** ${escapeMarkdown(dimension)}`,
    escapeMarkdown(topic.config?.dimensions?.get(dimension) ?? ''),
  );
  if (!topic.corpus) return { span, markdown: paragraphs(heading, escapeMarkdown(whyNoCounts(topic, ''))) };
  const rows = topic.derive(`rows ${dimension}`, () => dimensionRows(topic, dimension));
  const table = [
    '| Version | Findings |',
    '| :-- | :-- |',
    ...(context.kind === 'goal' ? draftRow(context, dimension) : []),
    ...rows,
  ];
  return { span, markdown: paragraphs(heading, table.join('\n')) };
}
