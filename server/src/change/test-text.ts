// Finds a test in its file by its title, and what differs between two texts of it.
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import type { TestId } from '../protocol/tests';
import { count, shorten } from '../protocol/text';
import { RUNNERS } from './runners/all';

const MOST_LINES = 3;
const LONGEST_LINE = 160;
/** Past this a diff is slow, and says nothing that three lines could show. */
const MOST_EDITS = 1000;
/** As a snapshot spells one, escaped or not. */
// eslint-disable-next-line no-control-regex -- that is what is sought
const COLOUR_CODE = /(?:\x1b|\\(?:u001b|x1b|033|e))\[[\d;]*m/gi;

/** From 0. Each suite's title is sought first, since two suites may have tests of one title. */
export function lineOfTest(lines: readonly string[], { name }: TestId): number | undefined {
  let found = -1;
  let from = 0;
  for (const title of name.split(' > ')) {
    found = lines.findIndex(
      (line, at) => at >= from && RUNNERS.some((runner) => runner.declares?.(line, title)),
    );
    from = Math.max(from, found);
  }
  return found < 0 ? undefined : found;
}

/** Its decorators, its first line, those after it that are indented further, and the bracket that closes it. */
function extentOf(lines: readonly string[], test: TestId): { start: number; end: number } | undefined {
  const first = lineOfTest(lines, test);
  if (first === undefined) return undefined;

  const indentOf = (line = ''): number => line.search(/\S/);
  const indent = indentOf(lines[first]);
  const isPast = (line: string): boolean =>
    line.trim() !== '' &&
    (indentOf(line) < indent || (indentOf(line) === indent && !/^\s*[)}\]]/.test(line)));
  const next = lines.findIndex((line, at) => at > first && isPast(line));

  return {
    start: lines.findLastIndex((line, at) => at < first && !/^\s*(?:@|#\[[^]*\]\s*$)/.test(line)) + 1,
    end: lines.findLastIndex((line, at) => (next < 0 || at < next) && line.trim() !== '') + 1,
  };
}

function linesOfTest(lines: readonly string[], test: TestId): string[] | undefined {
  const extent = extentOf(lines, test);
  return extent && lines.slice(extent.start, extent.end);
}

/** `lines` with one test as `source` has it. Undefined where that changes nothing, or `lines` lacks the test. */
export function withTestOf(
  lines: readonly string[],
  source: readonly string[],
  test: TestId,
): string[] | undefined {
  const extent = extentOf(lines, test);
  const wanted = linesOfTest(source, test) ?? [];
  if (!extent || isDeepStrictEqual(wanted, linesOfTest(lines, test))) return undefined;

  return lines.toSpliced(extent.start, extent.end - extent.start, ...wanted);
}

function firstLines(lines: readonly string[]): string[] {
  const shown = lines.slice(0, MOST_LINES).map((line) => shorten(line, LONGEST_LINE));
  return lines.length > MOST_LINES
    ? [...shown, `… and ${count(lines.length - MOST_LINES, 'more line')}`]
    : shown;
}

function differenceOf(before: readonly string[], after: readonly string[]): { was: string[]; now: string[] } {
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim()).filter(Boolean);
  const parts = diffArrays(trimmed(before), trimmed(after), { maxEditLength: MOST_EDITS });
  const was = parts?.flatMap(({ removed, value }) => (removed ? value : [])) ?? trimmed(before);
  const now = parts?.flatMap(({ added, value }) => (added ? value : [])) ?? trimmed(after);

  // Colours are left out, unless they are all that has changed.
  const plain = (lines: string[]): string[] => lines.map((line) => line.replace(COLOUR_CODE, ''));
  const shown = isDeepStrictEqual(plain(was), plain(now)) ? (lines: string[]): string[] => lines : plain;
  return { was: firstLines(shown(was)), now: firstLines(shown(now)) };
}

/** Undefined where its own lines are the same, or cannot be found. */
export function editToTest(
  test: TestId,
  old: readonly string[],
  current: readonly string[],
): { was: string[]; now: string[] } | undefined {
  const was = linesOfTest(old, test);
  const edit = was && differenceOf(was, linesOfTest(current, test) ?? []);
  return edit && edit.was.length + edit.now.length > 0 ? edit : undefined;
}

/** Of the test itself or, where that is the same or cannot be found, of its whole file. */
export function changeToTest(test: TestId, before: string, after: string): { was: string[]; now: string[] } {
  const old = before.split(/\r?\n/);
  const current = after.split(/\r?\n/);
  return editToTest(test, old, current) ?? differenceOf(old, current);
}
