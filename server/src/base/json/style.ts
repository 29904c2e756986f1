// A file's indentation and line ends, and writing a value in them.
import { isObject } from './values';

/** How a file is laid out, so that what is added looks like what is there. */
export interface Style {
  eol: string;
  /** One level of indentation; empty for a file on one line. */
  indent: string;
  /** What follows a colon, or a comma within a line. */
  gap: string;
}

export function styleOf(text: string): Style {
  return {
    eol: /\r\n|\r|\n/.exec(text)?.[0] ?? '\n',
    indent: /[\r\n]([ \t]+)\S/.exec(text)?.[1] ?? '',
    gap: /"\s*:(\s?)/.exec(text)?.[1] === '' ? '' : ' ',
  };
}

export function marginAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf('\n', offset - 1), text.lastIndexOf('\r', offset - 1)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
}

const SHORT_LIST = 60;

/** Renders on one line when `margin` is undefined, else over lines that continue at that margin. */
export function render(value: unknown, style: Style, margin?: string): string {
  if (!Array.isArray(value) && !isObject(value)) return JSON.stringify(value);
  const short = Array.isArray(value) && !value.some(isObject) && JSON.stringify(value).length <= SHORT_LIST;
  const inner = margin === undefined || short ? undefined : margin + style.indent;
  const parts = Array.isArray(value)
    ? value.map((item) => render(item, style, inner))
    : Object.entries(value).map(
        ([key, item]) => `${JSON.stringify(key)}:${style.gap}${render(item, style, inner)}`,
      );
  const [open, close] = Array.isArray(value) ? ['[', ']'] : ['{', '}'];
  if (parts.length === 0) return open + close;
  if (inner !== undefined) {
    return `${open}${style.eol}${inner}${parts.join(`,${style.eol}${inner}`)}${style.eol}${margin}${close}`;
  }
  const padding = open === '{' ? style.gap : '';
  return open + padding + parts.join(`,${style.gap}`) + padding + close;
}
