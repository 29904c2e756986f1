// A review, as text or as Markdown.
import { reportLines } from '../../core/report-text';
import { escapeMarkdown } from '../../protocol/markdown';
import { checkInWords } from '../../protocol/proof';
import type { Report } from '../../protocol/report';
import { kinds } from '../kind';
import type { GoalReview } from '../review/change-review';
import type { TopicReview } from '../review/review';
import { disputeInWords, fileChangeInWords } from './checks';

const HEADINGS = {
  added: 'added',
  reverified: 're-verified',
  falsified: 'falsified',
  excluded: 'excluded',
  included: 'included again',
  archived: 'archived',
  removed: 'removed',
};

function verdictWords(side: TopicReview['before']): string {
  return side ? `${side.verdict} ${side.met}/${side.checks} (${side.version})` : 'no goal';
}

/** How the parts of a review are written in one format. */
interface Writer {
  line(words: string): string;
  heading(level: number, words: string): string[];
  bullet(words: string, depth?: number): string;
}

const TEXT: Writer = {
  line: (words) => words,
  heading: (_level, words) => ['', words],
  bullet: (words, depth = 0) => `${'  '.repeat(depth + 1)}- ${words}`,
};

// A reviewer needs all of a check's text, so nothing is shortened.
const MARKDOWN: Writer = {
  line: (words) => escapeMarkdown(words, Infinity),
  heading: (level, words) => ['', `${'#'.repeat(level)} ${escapeMarkdown(words, Infinity)}`, ''],
  bullet: (words, depth = 0) => `${'  '.repeat(depth)}- ${escapeMarkdown(words, Infinity)}`,
};

type ReviewedVersion = TopicReview['versions'][number];

function changeInWords({ before, eased, unmet }: ReviewedVersion['checks'][number]): string {
  if (unmet) return 'EASED while not met';
  if (eased) return 'eased while met';
  return before ? 'changed' : 'added';
}

function versionLines(writer: Writer, { version, revision, draft, checks }: ReviewedVersion): string[] {
  const why = draft ? 'an edit that is not minted' : (revision?.rationale ?? 'no rationale is recorded');
  return [
    ...writer.heading(3, `${version}: ${why}`),
    ...checks.flatMap((change) => [
      writer.bullet(`${change.id}: ${changeInWords(change)}`),
      ...(change.before ? [writer.bullet(`was: ${checkInWords(change.before)}`, 1)] : []),
      writer.bullet(`now: ${checkInWords(change.after)}`, 1),
    ]),
    ...(revision?.changed ?? []).map((change) => writer.bullet(change)),
  ];
}

function listLines(writer: Writer, title: string, entries: readonly string[]): string[] {
  if (entries.length === 0) return [];
  return [
    ...writer.heading(3, `${title} (${entries.length})`),
    ...entries.map((entry) => writer.bullet(entry)),
  ];
}

function topicLines(writer: Writer, review: GoalReview): string[] {
  const { name, kind, before, after, versions, findings, judged, receipts, disputes } = review;
  const caveat = kinds().all.find((each) => each.name === kind)?.words.caveat;
  const judgements = judged.map(
    ({ check, met, by, agent, basis }) =>
      `${check}: ${met ? 'met' : 'unmet'}, by ${by}${agent ? ', an agent' : ''}. ${basis}`,
  );
  const findingLines = Object.entries(HEADINGS).flatMap(([key, words]) => {
    const entries = findings[key as keyof typeof HEADINGS].map(({ title, note }) =>
      note ? `${title}: ${note}` : title,
    );
    return listLines(writer, `Findings ${words}`, entries);
  });
  return [
    ...writer.heading(2, name),
    writer.line(`Verdict: ${verdictWords(before)} → ${verdictWords(after)}`),
    ...(caveat === undefined ? [] : [writer.line(caveat)]),
    ...listLines(writer, 'Disputed', disputes.map(disputeInWords)),
    ...listLines(writer, 'Test files', review.test_files.map(fileChangeInWords)),
    ...versions.flatMap((version) => versionLines(writer, version)),
    ...listLines(writer, 'Judgements', judgements),
    ...listLines(
      writer,
      'Receipts',
      receipts.map(({ version, verdict, at }) => `${version}: ${verdict}, ${at}`),
    ),
    ...findingLines,
  ];
}

export interface ShownReview {
  since: string;
  /** With the report of a kind that has one for a review. */
  reviews: readonly { review: GoalReview; report?: Report }[];
  /** Undefined where the tasks' reports tell it all, or no code changed. */
  change: Report | undefined;
  /** Of the change itself. */
  blockers: readonly string[];
  rewritten: readonly string[];
  strict: boolean;
}

function gateLines(writer: Writer, { reviews, rewritten, blockers }: ShownReview): string[] {
  const reasons = [
    ...(rewritten.length > 0 ? ['history was rewritten'] : []),
    ...blockers.map((blocker) => `the change ${blocker}`),
    ...reviews.flatMap(({ review }) => review.blockers.map((blocker) => `${review.name} ${blocker}`)),
  ];
  return [
    '',
    writer.line(reasons.length > 0 ? `Strict review fails: ${reasons.join('; ')}.` : 'Strict review passes.'),
  ];
}

export function reviewLines(shown: ShownReview, format: 'text' | 'markdown'): string[] {
  const { since, reviews, change, rewritten, strict } = shown;
  const writer = format === 'markdown' ? MARKDOWN : TEXT;
  const linesOf = ({ review, report }: ShownReview['reviews'][number]): string[] =>
    report ? ['', ...reportLines(report, { format })] : topicLines(writer, review);

  const lines = [
    ...listLines(writer, 'History rewritten', rewritten),
    ...(change ? ['', ...reportLines(change, { format })] : []),
    ...reviews.flatMap(linesOf),
  ];
  // The first heading needs no blank line before it.
  const body =
    lines.length > 0 ? lines.slice(1) : [writer.line(`No code, goal or finding has changed since ${since}.`)];
  return [...body, ...(strict ? gateLines(writer, shown) : [])];
}
