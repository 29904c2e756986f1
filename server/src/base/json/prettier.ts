// JSON as Prettier's defaults lay it out, so that a project's own format check passes a task's files.
import { eastAsianWidth } from 'get-east-asian-width';
import { prettyJson } from './values';

const PRINT_WIDTH = 80;

/** The one difference from `JSON.stringify`: a list of texts stands on one line where it fits. */
const LIST_OF_TEXTS = /^(.*)\[\n((?: *"(?:[^"\\]|\\.)*",?\n)+) *\](,?)$/gm;

function widthOf(line: string): number {
  const visible = [...line.replace(/[\u0300-\u036f\ufe00-\ufe0f]/g, '')];
  return visible.reduce((width, char) => width + eastAsianWidth(char.codePointAt(0) ?? 0), 0);
}

export function formatLikePrettier(value: unknown): string {
  return prettyJson(value).replace(LIST_OF_TEXTS, (list, start: string, items: string, comma: string) => {
    const line = `${start}[${items.trim().replace(/\n */g, ' ')}]${comma}`;
    return widthOf(line) <= PRINT_WIDTH ? line : list;
  });
}
