import type { JsonDocument } from '../json/document';
import type { Span } from '../shared/span';
import type { CheckedFile } from '../operations/check';
import { printable } from '../shared/text';
import { shownPath } from './command';

const COLOURS = { error: 31, warning: 33, info: 36, bold: 1, dim: 2 };
const [BEFORE, MARKED, AFTER] = [50, 60, 30];

type Paint = (style: keyof typeof COLOURS, text: string) => string;

/** Terminal columns: none for a combining mark, and two for East Asian scripts and emoji. */
function widthOf(text: string): number {
  return text
    .replace(/\p{M}/gu, '')
    .replace(
      /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]|\p{Emoji_Presentation}/gu,
      '..',
    )
    .replace(/[^]/gu, '.').length;
}

function frame(document: JsonDocument, span: Span, paint: Paint, style: keyof typeof COLOURS): string {
  const { line, character } = document.position(span.start);
  const shown = (text: string): string => printable(text.replaceAll('\t', '  ')).toWellFormed();
  const before =
    (document.text.slice(span.start - character, span.start - Math.min(character, BEFORE)).trim()
      ? '…'
      : '') + shown(document.text.slice(span.start - Math.min(character, BEFORE), span.start));
  const [rest = ''] = document.text.slice(span.start, span.start + MARKED + AFTER + 1).split(/[\r\n]/);
  const marked = shown(rest.slice(0, Math.min(span.end - span.start, MARKED)));
  const gutter = ' '.repeat(String(line + 1).length);
  const source = `${before}${shown(rest.slice(0, MARKED + AFTER))}${rest.length > MARKED + AFTER ? '…' : ''}`;
  return `  ${paint('dim', `${line + 1} |`)} ${source}\n  ${paint('dim', `${gutter} |`)} ${' '.repeat(widthOf(before))}${paint(style, '^'.repeat(Math.max(1, widthOf(marked))))}\n`;
}

export function asCodeFrames(files: CheckedFile[], colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text);
  return files
    .flatMap(({ path, document, diagnostics }) =>
      diagnostics.map(({ code, severity, message, span, fixes = [] }) => {
        const { line, character } = document.position(span.start);
        const heading = `${paint('bold', `${printable(shownPath(path))}:${line + 1}:${character + 1}`)} ${paint(severity, severity)} ${paint('dim', code)}\n  ${printable(message)}\n`;
        const advice = fixes[0] ? `  ${paint('dim', 'fix:')} ${printable(fixes[0].title)}\n` : '';
        return `${heading}${document.text === '' ? '' : frame(document, span, paint, severity)}${advice}\n`;
      }),
    )
    .join('');
}
