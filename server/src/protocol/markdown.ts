// Builds Markdown in which users' text stays text.
import { escapeForTerminal, shorten } from './text';

const MOST_CHARACTERS = 600;

/** Users' text, made safe to put inside a line of Markdown: no markup, no HTML, and no link. */
export function escapeMarkdown(text: string, most = MOST_CHARACTERS): string {
  return escapeForTerminal(shorten(text, most))
    .trim()
    .replace(/[\\`*_[\]()<>#|~&!$@]|(?<=:)\/|(?<=www)\./gi, '\\$&')
    .replace(/^([-+=]|\d+\.)/, (marker) => `${marker.slice(0, -1)}\\${marker.slice(-1)}`);
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function bullets(lines: readonly string[], most = 8): string {
  const rest = lines.length - most;
  return [...lines.slice(0, most), ...(rest > 0 ? [`and ${rest} more`] : [])]
    .map((line) => `- ${line}`)
    .join('\n');
}

/** Our own Markdown as plain text, for a client that shows no other. */
export function markdownToText(markdown: string): string {
  return markdown
    .replace(/^\|(?: :-- \|)+\n/gm, '')
    .replace(/^\| | \|$/gm, '')
    .replace(/\\(\p{P}|\p{S})|\*\*|`|&emsp;|&nbsp;/gu, '$1');
}
