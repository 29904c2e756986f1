import { createHash } from 'node:crypto';
import type { Node } from 'jsonc-parser';
import type { JsonDocument } from './document';
import { propertiesOf } from './tree';
import { byCodePoint } from './values';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function canonicalString(value: string): string {
  if (/^[ !#-[\]-~]*$/.test(value)) return `"${value}"`;
  return JSON.stringify(value.toWellFormed()).replaceAll('\x7f', '\\u007f');
}

/** What `jq -cS` prints. It reads the tree because jq keeps numbers as they were written. */
function canonical(text: string, node: Node | undefined, omitted: readonly string[] = []): string {
  if (!node) return 'null';
  if (node.type === 'string') return canonicalString(String(node.value));
  if (node.type === 'array')
    return `[${(node.children ?? []).map((item) => canonical(text, item)).join(',')}]`;
  if (node.type !== 'object') return text.slice(node.offset, node.offset + node.length);
  const properties = [...propertiesOf(node)]
    .filter(([key]) => !omitted.includes(key))
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([key, property]) => `${canonicalString(key)}:${canonical(text, property.children?.[1])}`);
  return `{${properties.join(',')}}`;
}

/** The gv id of a well-formed document, leaving out the top-level keys that are only provenance. */
export function contentId(document: JsonDocument, omitted: readonly string[]): string {
  return `gv-${sha256(canonical(document.text, document.root, omitted)).slice(0, 12)}`;
}
