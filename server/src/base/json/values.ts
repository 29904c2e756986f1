// Reads values of unknown shape without throwing.
import type { Span } from '../../protocol/span';

export type JsonObject = Record<string, unknown>;
export type JsonPath = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function arrayOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

export function stringsOf(value: unknown): string[] {
  return arrayOf(value).filter((item) => typeof item === 'string');
}

/** Code point order, which is also the byte order of UTF-8. `<` alone misplaces emoji. */
export function byCodePoint(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    if (a.charCodeAt(at) !== b.charCodeAt(at)) return (a.codePointAt(at) ?? 0) - (b.codePointAt(at) ?? 0);
  }
  return a.length - b.length;
}

export function prettyJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export interface JsonLine {
  span: Span;
  /** Undefined where the line is not a JSON object. */
  value: JsonObject | undefined;
}

export function jsonLines(text: string): JsonLine[] {
  return [...text.matchAll(/\S[^\r\n]*/g)].map(({ 0: line, index }) => {
    const span = { start: index, end: index + line.length };
    try {
      const value: unknown = JSON.parse(line);
      return { span, value: isObject(value) ? value : undefined };
    } catch {
      return { span, value: undefined };
    }
  });
}
