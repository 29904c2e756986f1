// Hashes of JSON: a goal's or a plan's id, and the digest of a file.
import { createHash } from 'node:crypto';
import type { Node } from 'jsonc-parser';
import type { JsonDocument } from './document';
import { sourceOf, valueAt } from './tree';
import { byCodePoint, isObject, prettyJson } from './values';

/** Any number that is not a plain whole one below 2^53 matches. So may some text, which costs only time. */
const ODD_NUMBER = /[:,[]\s*(?:-0|-?\d+[.eE]|-?\d{16})/;

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

export function mayHaveOddNumbers(document: JsonDocument): boolean {
  return ODD_NUMBER.test(document.text);
}

function canonicalString(value: string): string {
  if (/^[ !#-[\]-~]*$/.test(value)) return `"${value}"`;
  return JSON.stringify(value.toWellFormed()).replaceAll('\x7f', '\\u007f');
}

/** What `jq -cS` prints. jq keeps a number as it was written, which only its node in the tree can tell. */
function canonical(
  value: unknown,
  text: string,
  node: Node | undefined,
  omitted: readonly string[] = [],
): string {
  if (typeof value === 'string') return canonicalString(value);
  if (Array.isArray(value)) {
    return `[${value.map((item, index) => canonical(item, text, node?.children?.[index])).join(',')}]`;
  }
  if (!isObject(value)) return node ? sourceOf(text, node) : String(value);
  const properties = Object.keys(value)
    .filter((key) => !omitted.includes(key))
    .sort(byCodePoint)
    .map((key) => `${canonicalString(key)}:${canonical(value[key], text, valueAt(node, key))}`);
  return `{${properties.join(',')}}`;
}

/** The gv id of a well-formed document, leaving out the top-level keys that are only provenance. */
export function contentId(document: JsonDocument, omitted: readonly string[]): string {
  const root = mayHaveOddNumbers(document) ? document.root : undefined;
  return `gv-${sha256(canonical(document.value, document.text, root, omitted)).slice(0, 12)}`;
}

/** Git may change line ends on the way to another machine. */
export function textDigest(source: string): string {
  return sha256(source.replaceAll('\r\n', '\n'));
}

/** The digest that a file has when it is laid out as Goalpost lays it out, so that white space never counts. */
export function contentDigest({ value, text }: JsonDocument): string {
  return textDigest(value === undefined ? text : prettyJson(value));
}
