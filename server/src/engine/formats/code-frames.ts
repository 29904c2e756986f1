// Diagnostics for a terminal, each with its line of source.
import picocolors from 'picocolors';
import widthOf from 'string-width';
import type { JsonDocument } from '../../base/json/document';
import { shownPath } from '../../base/store/paths';
import type { Span } from '../../protocol/span';
import { escapeForTerminal } from '../../protocol/text';
import type { CheckedFile } from '../lint-files';

const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan', bold: 'bold', dim: 'dim' } as const;
const BEFORE = 50;
const MARKED = 60;
const AFTER = 30;

type Paint = (style: keyof typeof COLOURS, text: string) => string;

function frame(document: JsonDocument, span: Span, paint: Paint, style: keyof typeof COLOURS): string {
  const { line, character } = document.position(span.start);
  const shown = (text: string): string => escapeForTerminal(text.replaceAll('\t', '  ')).toWellFormed();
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

export function asCodeFrames(files: CheckedFile[], from: string, colour: boolean): string {
  const colours = picocolors.createColors(colour);
  const paint: Paint = (style, text) => colours[COLOURS[style]](text);
  return files
    .flatMap(({ path, document, diagnostics }) =>
      diagnostics.map(({ code, severity, message, span, fixes = [] }) => {
        const { line, character } = document.position(span.start);
        const heading = `${paint('bold', `${escapeForTerminal(shownPath(path, from))}:${line + 1}:${character + 1}`)} ${paint(severity, severity)} ${paint('dim', code)}\n  ${escapeForTerminal(message)}\n`;
        const advice = fixes[0] ? `  ${paint('dim', 'fix:')} ${escapeForTerminal(fixes[0].title)}\n` : '';
        return `${heading}${document.text === '' ? '' : frame(document, span, paint, severity)}${advice}\n`;
      }),
    )
    .join('');
}
