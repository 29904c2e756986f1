// The parts of results that are only ever text.
import { prettyJson } from '../base/json/values';

const MOST_LINES = 50;

export function section<T>(
  heading: string,
  entries: readonly T[],
  line: (entry: T) => string = String,
): string[] {
  if (entries.length === 0) return [];
  const rest = entries.length - MOST_LINES;
  return [
    '',
    `${heading} (${entries.length}):`,
    ...entries.slice(0, MOST_LINES).map((entry) => `  ${line(entry)}`),
    ...(rest > 0 ? [`  … and ${rest} more`] : []),
  ];
}

/** JSON escapes most control characters, but not all that a terminal obeys. */
export function jsonText(value: unknown): string {
  return prettyJson(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}

export function sentences(...parts: string[]): string {
  return `${parts.join('. ')}.`;
}
