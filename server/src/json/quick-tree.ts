import type { Node, NodeType } from 'jsonc-parser';
import { closingQuote } from './limits';

type Growing = { -readonly [Key in keyof Node]: Node[Key] };

const BARE_VALUE = /[^\s,\]}]+/y;

/**
 * The tree that jsonc-parser would give, for text already known to be JSON. It can leap over strings,
 * which the library must read a character at a time, and that was a quarter of a keystroke.
 */
export function quickTree(text: string): Node | undefined {
  const top: Growing = { type: 'array', offset: 0, length: 0, children: [] };
  let parent = top;
  const add = (
    type: NodeType,
    offset: number,
    length: number,
    value?: unknown,
    children?: Node[],
  ): Growing => {
    const node = { type, offset, length, value, children, parent: parent === top ? undefined : parent };
    parent.children?.push(node);
    return node;
  };
  const close = (end: number): void => {
    parent.length = end - parent.offset;
    parent = parent.parent ?? top;
  };
  for (let at = 0; at < text.length; at++) {
    const start = at;
    const char = text[at] ?? '';
    if (char <= ' ' || char === ',') continue;
    if (char === ':') parent.colonOffset = at;
    else if (char === '{' || char === '[')
      parent = add(char === '{' ? 'object' : 'array', at, 0, undefined, []);
    else if (char === '}' || char === ']') close(at + 1);
    else if (char === '"') {
      at = closingQuote(text, at);
      const inside = text.slice(start + 1, at);
      if (parent.type === 'object') parent = add('property', start, 0, undefined, []);
      add('string', start, at + 1 - start, inside.includes('\\') ? JSON.parse(`"${inside}"`) : inside);
    } else {
      BARE_VALUE.lastIndex = at;
      const written = BARE_VALUE.exec(text)?.[0] ?? '';
      const value = JSON.parse(written) as number | boolean | null;
      add(value === null ? 'null' : (typeof value as NodeType), start, written.length, value);
      at += written.length - 1;
    }
    if (parent.type === 'property' && parent.children?.length === 2) close(at + 1);
  }
  return top.children?.[0];
}
