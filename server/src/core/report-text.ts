// Draws a report as text or as Markdown.
import { escapeMarkdown } from '../protocol/markdown';
import type { Group, Report, Row } from '../protocol/report';
import { listed, shorten } from '../protocol/text';

/** How many rows of a shortened group to name: the most that fits. */
const ROOMS = [5, 3, 1];
const MOST_LINES = 22;
/** A person is asked to decide on them all, so these get more room. */
const MOST_FOR_A_PERSON = 10;
const LABEL_WIDTH = 15;
const OUTPUT_LINES = 8;

interface Line {
  label: string;
  text: string;
  details: string[];
}

function wordsOf({ link, text }: Row): string {
  return `${link?.text ?? ''}${text}`;
}

function detailsOf({ details = [], diff, status = 'met', output = '' }: Row, withOutput: boolean): string[] {
  const printed = withOutput && status !== 'met' ? output.trimEnd().split(/\r?\n/).filter(Boolean) : [];
  return [
    ...details,
    ...(diff?.was.map((line) => `was: ${line}`) ?? []),
    ...(diff?.now.map((line) => `now: ${line}`) ?? []),
    ...printed.slice(-OUTPUT_LINES).map((line) => `| ${line}`),
  ];
}

function linesOf(
  { label, rows, total = rows.length, fit, isDecision }: Group,
  room: number,
  withOutput = false,
): Line[] {
  if (rows.length === 0) return [];
  if (fit === 'inline') return [{ label, text: listed(rows.map(wordsOf), 4), details: [] }];

  const shown = fit ? rows.slice(0, isDecision ? MOST_FOR_A_PERSON : room) : rows;
  const rest = total > shown.length ? [{ text: `… and ${total - shown.length} more` }] : [];
  return [...shown, ...rest].map((row) => ({
    label,
    text: fit ? shorten(wordsOf(row), 700) : wordsOf(row),
    details: detailsOf(row, withOutput),
  }));
}

function indent(lines: readonly Line[]): string[] {
  return lines.flatMap(({ label, text, details }, at) => {
    const width = label === '' ? 0 : LABEL_WIDTH;
    const shownLabel = label === lines[at - 1]?.label ? '' : label;
    return [
      shownLabel.padEnd(width) + text,
      ...details.map((line) => ' '.repeat(Math.max(4, width + 2)) + line),
    ];
  });
}

function asText(
  { headline, title = '', standing, steps = [], caveats = [] }: Report,
  lines: readonly Line[],
): string[] {
  const closing = [...caveats, ...steps];
  return [
    [headline, shorten(title, 200), standing?.text].filter(Boolean).join('   '),
    '',
    ...indent(lines),
    ...(closing.length > 0 ? ['', ...closing] : []),
  ];
}

function asMarkdown(
  { headline, title = '', standing, steps = [], caveats = [] }: Report,
  lines: readonly Line[],
): string[] {
  const escape = (text: string): string => escapeMarkdown(text, Infinity);
  return [
    `## ${escape(headline)}: ${escapeMarkdown(title, 200)} (${escape(standing?.text ?? '')})`,
    '',
    ...lines.flatMap(({ label, text, details }) => [
      `- **${label}:** ${escape(text)}`,
      ...details.map((line) => `  - ${escape(line)}`),
    ]),
    ...[...caveats, steps.join('. ')].filter(Boolean).flatMap((line) => ['', escape(line)]),
  ];
}

interface Screen {
  format?: 'text' | 'markdown';
  mostLines?: number;
  /** Adds the end of what each check that is not met printed. */
  withOutput?: boolean;
}

export function reportLines(
  report: Report,
  { format, mostLines = MOST_LINES, withOutput }: Screen = {},
): string[] {
  const draw = (room: number, hasOutput?: boolean): string[] =>
    (format === 'markdown' ? asMarkdown : asText)(
      report,
      report.groups.flatMap((group) => linesOf(group, room, hasOutput)),
    );

  return draw(ROOMS.find((room) => draw(room).length <= mostLines) ?? 1, withOutput);
}

/** What keeps the goal from being met, a line each, for whoever is working on it. */
export function openWorkLines({ groups }: Report): string[] {
  const open = groups.map((group): Group =>
    group.isOpenWork
      ? group
      : { label: group.label, rows: group.rows.filter((row) => row.isOpenWork), fit: 'shortened' },
  );
  return open.flatMap((group) => linesOf(group, 5)).map(({ label, text }) => `${label}: ${text}`);
}
