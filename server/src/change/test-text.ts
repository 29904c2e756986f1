// Finds a test in its file by its title, and what differs between two texts of it. It knows no language.
import type { TestId } from '../protocol/tests';
import { count, shorten } from '../protocol/text';

const MOST_LINES = 3;
const LONGEST_LINE = 160;

/** Without the suites around it, or pytest's parameters. */
function titleOf({ name }: TestId): string {
  return (name.split(' > ').at(-1) ?? '').replace(/^(test\w*)\[.*\]$/s, '$1');
}

/** From 0. Each suite's title is sought first, since two suites may have tests of one title. */
export function lineOfTest(lines: readonly string[], test: TestId): number | undefined {
  const declares = (line: string, title: string): boolean =>
    ['"', "'", '`'].some((quote) => line.includes(quote + title + quote)) ||
    /^\s*(?:async def|def|class) (\w+)/.exec(line)?.[1] === title;

  let from = 0;
  for (const suite of test.name.split(' > ').slice(0, -1)) {
    from = Math.max(
      from,
      lines.findIndex((line, at) => at >= from && declares(line, suite)),
    );
  }
  const title = titleOf(test);
  const found = lines.findIndex((line, at) => at >= from && declares(line, title));
  return found < 0 ? undefined : found;
}

/** Its first line, and those after it that are indented further. */
function linesOfTest(text: string, test: TestId): string[] | undefined {
  const lines = text.split(/\r?\n/);
  const start = lineOfTest(lines, test);
  if (start === undefined) return undefined;
  const indentOf = (line = ''): number => line.search(/\S/);
  const end = lines.findIndex(
    (line, at) => at > start && line.trim() !== '' && indentOf(line) <= indentOf(lines[start]),
  );
  return lines.slice(start, end < 0 ? undefined : end);
}

function linesOnlyIn(some: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others.map((line) => line.trim()));
  const lines = some.map((line) => line.trim()).filter((line) => line !== '' && !known.has(line));
  const shown = lines.slice(0, MOST_LINES).map((line) => shorten(line, LONGEST_LINE));
  return lines.length > MOST_LINES
    ? [...shown, `… and ${count(lines.length - MOST_LINES, 'more line')}`]
    : shown;
}

function differenceOf(was: readonly string[], now: readonly string[]): { was: string[]; now: string[] } {
  return { was: linesOnlyIn(was, now), now: linesOnlyIn(now, was) };
}

/** Of the test itself or, where that is the same or cannot be found, of its whole file. */
export function changeToTest(test: TestId, before: string, after: string): { was: string[]; now: string[] } {
  const was = linesOfTest(before, test);
  const ofTest = was && differenceOf(was, linesOfTest(after, test) ?? []);
  if (ofTest && ofTest.was.length + ofTest.now.length > 0) return ofTest;
  return differenceOf(before.split(/\r?\n/), after.split(/\r?\n/));
}
