// Hovers for a version, a finding and a dimension, as Markdown.
import { stringAt } from '../../base/json/tree';
import type { Hover } from '../../core/features';
import type { RuleContext, RuleContextOf } from '../../engine/contexts';
import { tallyInWords, versionCountsInWords, whyNoCounts } from '../../kinds/research/counts';
import { explain } from '../../kinds/research/explain';
import {
  archivedMembers,
  membershipBlocker,
  selectionOf,
  selectionOfText,
} from '../../kinds/research/membership';
import type { Topic } from '../../kinds/research/topic';
import { bullets, escapeMarkdown, paragraphs } from '../../protocol/markdown';
import { easingInWords, proofInWords } from '../../protocol/proof';
import { proofOf } from '../proof/currency';
import { easingsOfStep } from '../proof/easing-history';
import { contentOf } from '../versions';
import type { Mention } from './mentions';

function named(topic: Topic, version: string): string {
  const alias = topic.lineage.alias(version);
  return `\`${version}\`${alias ? ` ${escapeMarkdown(alias)}` : ''}`;
}

/** VS Code draws no space between a table's columns. */
const GUTTER = '&emsp;';

function versionLabel(topic: Topic, version: string): string {
  const { lineage } = topic;
  if (version === lineage.current) return `${named(topic, version)} (current)`;
  return lineage.isRetired(version) ? `${named(topic, version)} (retired)` : named(topic, version);
}

function versionHover(topic: Topic, version: string): string {
  const step = topic.lineage.step(version);
  const proof = proofOf(topic, version);
  const { revision, supersedes } = step ?? {};
  const successors = topic.lineage.successors(version);
  const counts = versionCountsInWords(topic, version);
  const dimensions = contentOf(topic, version)?.dimensions;
  return paragraphs(
    `**Goal version** ${versionLabel(topic, version)}${revision?.date ? ` · ${escapeMarkdown(revision.date)}` : ''}`,
    revision ? escapeMarkdown(revision.rationale) : 'No rationale is recorded.',
    revision ? bullets(revision.changed.map((text) => escapeMarkdown(text))) : undefined,
    proof !== null && `Proved ${escapeMarkdown(proofInWords(proof))}`,
    ...(step ? easingsOfStep(topic, step) : []).map((easing) => escapeMarkdown(easingInWords(easing))),
    [
      supersedes ? `Supersedes ${named(topic, supersedes)}` : 'The first version',
      ...successors.map((next) => `superseded by ${named(topic, next)}`),
    ].join(' · '),
    counts && `${escapeMarkdown(counts)}${dimensions ? ` · ${escapeMarkdown(dimensions.join(', '))}` : ''}`,
  );
}

function findingHover({ topic, finding, setAsideIn }: Mention & { kind: 'finding' }): string {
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
      : `gathered under ${topic.lineage.has(origin) ? named(topic, origin) : escapeMarkdown(origin)}`;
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

function draftRow({ goal, topic }: RuleContextOf<'goal'>, dimension: string): string[] {
  if (!goal || !topic?.corpus || goal.id === topic.lineage.current) return [];
  return [`| this draft | ${tallyInWords(topic.corpus.tally(dimension, selectionOfText(topic, goal)))} |`];
}

/** On an entry of `dimensions` or `gap_dimensions`, or a finding's own dimension. */
export function dimensionHover(context: RuleContext, offset: number): Hover | undefined {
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
