// Builds elements for the pages.
import { escapeForTerminal } from '../../../server/src/protocol/text';

/** Builds an element. Text goes in as text, so nothing that a user wrote can become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string | false | null | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) {
    if (child) made.append(typeof child === 'string' ? escapeForTerminal(child) : child);
  }
  return made;
}

export function bulleted(entries: readonly (Node | string)[], className = ''): HTMLElement {
  return element('ul', { className }, ...entries.map((entry) => element('li', {}, entry)));
}
