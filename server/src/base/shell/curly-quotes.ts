// Curly quotes in a command line. A shell takes them for letters, so a search for “TODO” finds nothing and a
// ceiling is met. The line may be run by other shells than ours, so it is mended and never read as if it were.

const DOUBLE = /[“”„«»]/g;
const SINGLE = /[‘’‚‹›]/g;
const OPENS_A_WORD = /(?:^|[\s=])[“”„«»‘’‚‹›]/;
/** What a shell does read as quoted. A curly quote in there is meant as text. */
const QUOTED = /('[^']*'|"(?:[^"\\]|\\.)*"|\\.)/;

export function hasCurlyQuotes(line: string): boolean {
  return line
    .split(QUOTED)
    .some((part, at) => at % 2 === 0 && OPENS_A_WORD.test(at === 0 ? part : `x${part}`));
}

export function straightenQuotes(line: string): string {
  return line
    .split(QUOTED)
    .map((part, at) => (at % 2 === 0 ? part.replace(DOUBLE, '"').replace(SINGLE, "'") : part))
    .join('');
}

export const CURLY_QUOTES =
  'A shell reads curly quotes as part of the word, so this is not decided. Use straight quotes.';
