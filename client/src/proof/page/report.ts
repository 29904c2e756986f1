// Draws a report as a page. It has no words of its own about a result.
import { STATUS_GLYPHS } from '../../../../server/src/protocol/proof';
import type { Action, Group, Link, Report, Row } from '../../../../server/src/protocol/report';
import { element } from '../../page/dom';
import { action, actions, fileLink, foldable } from '../../topic/page/host';

const FIRST_ROWS = 10;

function buttons(given: readonly Action[] = []): HTMLElement | false {
  const buttonOf = ({ title, command, given: args, isPrimary }: Action): HTMLElement =>
    action(title, command, args, isPrimary ? 'primary' : '');
  return given.length > 0 && actions(...given.map(buttonOf));
}

function linkOf({ text, path, line }: Link): HTMLElement {
  const link = fileLink(text, path ?? null, line && line - 1);
  link.id += text;
  return link;
}

function linesOf(lines: readonly string[], className = ''): HTMLElement[] {
  return lines.map((line) => element('div', { className }, line));
}

function rowOf({ link, text, status, details = [], diff, output = '', actions: offered }: Row): HTMLElement {
  const printed = (): HTMLElement => element('div', { className: 'output' }, ...linesOf(output.split('\n')));
  return element(
    'div',
    { className: 'row' },
    element('div', { className: status ?? '' }, link && linkOf(link), text),
    ...linesOf(details, 'quiet'),
    ...linesOf(diff?.was.map((line) => `− ${line}`) ?? [], 'output was'),
    ...linesOf(diff?.now.map((line) => `+ ${line}`) ?? [], 'output now'),
    output.trim() !== '' && foldable(`output ${text}`, 'The end of its output', printed),
    buttons(offered),
  );
}

/** A long group shows its first rows, and folds the rest. */
function groupOf({
  label,
  rows,
  total = rows.length,
  fit,
  isDecision,
  actions: offered,
}: Group): HTMLElement {
  const rest = rows.slice(FIRST_ROWS);
  return element(
    isDecision ? 'aside' : 'section',
    { className: 'group' },
    element('h3', {}, fit && total > 1 ? `${label} (${total})` : label),
    buttons(offered),
    ...rows.slice(0, FIRST_ROWS).map(rowOf),
    rest.length > 0 &&
      foldable(`more ${label}`, `${rest.length} more`, () => element('div', {}, ...rest.map(rowOf))),
    total > rows.length && element('small', {}, `${total - rows.length} more are counted, and not listed.`),
  );
}

export function reportParts(report: Report): (HTMLElement | false)[] {
  const { headline, status = 'unknown', title = '', standing } = report;
  const groups = report.groups.filter(({ rows }) => rows.length > 0);

  return [
    element(
      'header',
      {},
      element('h1', { className: title.length > 200 ? 'long' : '' }, title),
      element(
        'p',
        { role: 'status' },
        // It has a glyph and a word, so its colour says nothing alone.
        element('span', { className: `verdict ${status}` }, `${STATUS_GLYPHS[status]} ${headline} `),
        standing && linkOf(standing),
      ),
      buttons(report.actions),
    ),
    groups.some(({ isDecision }) => isDecision) && element('h2', {}, 'Needs your decision'),
    ...groups.map(groupOf),
    ...linesOf(report.caveats ?? [], 'quiet'),
  ];
}
