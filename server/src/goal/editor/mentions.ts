// Ids, wherever they are written: what one stands for, and a version's hover.
import type { Place } from '../../core/features';
import { bullets, escapeMarkdown, paragraphs } from '../../protocol/markdown';
import { easingInWords, proofInWords } from '../../protocol/proof';
import { contains, type Span } from '../../protocol/span';
import type { GoalFolder } from '../goal-folder';
import { findingsIn } from '../kind';
import { proofOf } from '../proof/currency';
import { easingsOfStep } from '../proof/easing-history';
import { contentOf } from '../versions';

export interface Mention {
  span: Span;
  /** Undefined for a version that no topic has. */
  topic: GoalFolder | undefined;
  /** Its id, and any others that it has had. */
  names: string[];
  /** One such id is often the start of another. */
  mayBePrefix: boolean;
  describe(): string;
  definition(): Place | undefined;
}

const REACH = 400;

export function tokenAt(
  text: string,
  offset: number,
  pattern: RegExp,
): { token: string; span: Span } | undefined {
  const from = Math.max(0, offset - REACH);
  for (const { 0: token, index } of text.slice(from, offset + REACH).matchAll(pattern)) {
    const span = { start: from + index, end: from + index + token.length };
    if (contains(span, offset)) return { token, span };
  }
  return undefined;
}

export function versionInMarkdown(topic: GoalFolder, version: string): string {
  const alias = topic.lineage.alias(version);
  return `\`${version}\`${alias ? ` ${escapeMarkdown(alias)}` : ''}`;
}

export function versionLabel(topic: GoalFolder, version: string): string {
  const { lineage } = topic;
  if (version === lineage.current) return `${versionInMarkdown(topic, version)} (current)`;
  return lineage.isRetired(version)
    ? `${versionInMarkdown(topic, version)} (retired)`
    : versionInMarkdown(topic, version);
}

function versionHover(topic: GoalFolder, version: string): string {
  const step = topic.lineage.step(version);
  const proof = proofOf(topic, version);
  const { revision, supersedes } = step ?? {};
  const successors = topic.lineage.successors(version);
  const counts = findingsIn(topic)?.countsInWords(version);
  const dimensions = contentOf(topic, version)?.dimensions;
  return paragraphs(
    `**Goal version** ${versionLabel(topic, version)}${revision?.date ? ` · ${escapeMarkdown(revision.date)}` : ''}`,
    revision ? escapeMarkdown(revision.rationale) : 'No rationale is recorded.',
    revision ? bullets(revision.changed.map((text) => escapeMarkdown(text))) : undefined,
    proof !== null && `Proved ${escapeMarkdown(proofInWords(proof))}`,
    ...(step ? easingsOfStep(topic, step) : []).map((easing) => escapeMarkdown(easingInWords(easing))),
    [
      supersedes ? `Supersedes ${versionInMarkdown(topic, supersedes)}` : 'The first version',
      ...successors.map((next) => `superseded by ${versionInMarkdown(topic, next)}`),
    ].join(' · '),
    counts && `${escapeMarkdown(counts)}${dimensions ? ` · ${escapeMarkdown(dimensions.join(', '))}` : ''}`,
  );
}

function mentionOfVersion(span: Span, topic: GoalFolder | undefined, version: string): Mention {
  return {
    span,
    topic,
    names: [version],
    mayBePrefix: false,
    describe: () =>
      topic?.derive(`hover ${version}`, () => versionHover(topic, version)) ??
      'No topic here has this version.',
    definition() {
      const members = topic?.recorded.includes(version) ? topic.paths.members(version) : undefined;
      const key = topic?.fileOfVersion(version)?.path ?? members;
      return key === undefined ? undefined : { key };
    },
  };
}

/** `topics` gives those that the text could be speaking of, nearest first. */
export function versionMentionAt(
  topics: () => GoalFolder[],
  text: string,
  offset: number,
): Mention | undefined {
  const id = tokenAt(text, offset, /\bgv-[0-9a-f]{12}\b/g);
  if (id) {
    return mentionOfVersion(
      id.span,
      topics().find(({ lineage }) => lineage.has(id.token)),
      id.token,
    );
  }

  const alias = tokenAt(text, offset, /(?<="alias"\s*:\s*")[^"]+(?=")|(?<=`)[^`\s]+(?=`)/g);
  const [topic] = alias ? topics() : [];
  const [version, other] = (alias && topic?.lineage.aliased(alias.token)) ?? [];
  return alias && version && !other ? mentionOfVersion(alias.span, topic, version) : undefined;
}
