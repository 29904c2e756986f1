// What the pages of a task and of a receipt are both made of.
import { STATUS_GLYPHS, type CheckState } from '../../../../server/src/protocol/proof';
import { shownCommand } from '../../../../server/src/protocol/text';
import { bulleted, element } from '../../page/dom';
import { foldable } from '../../topic/page/host';

type Part = Node | false | null | undefined;

export function titledSection(heading: string, ...content: Part[]): HTMLElement {
  return element('section', {}, element('h2', {}, heading), ...content);
}

/** It has a mark and a word, so its colour says nothing alone. */
export function verdictLine(className: string, mark: string, words: string, note: string): HTMLElement {
  return element(
    'p',
    { role: 'status' },
    element('span', { className: `verdict ${className}` }, `${mark} ${words}`),
    element('span', { className: 'quiet' }, `  ${note}`),
  );
}

export function outputOf(id: string, output: string | undefined): HTMLElement | false {
  const lines = (): HTMLElement[] => (output ?? '').split('\n').map((line) => element('div', {}, line));
  return (
    Boolean(output?.trim()) &&
    foldable(`output ${id}`, 'The end of its output', () =>
      element('div', { className: 'output' }, ...lines()),
    )
  );
}

export function checkRows(
  checks: readonly CheckState[],
  controlFor?: (check: CheckState) => Part,
): HTMLElement {
  const rowOf = (check: CheckState): HTMLElement => {
    const { id, status, note, assertion, command, judge, output } = check;
    return element(
      'tr',
      {},
      element('td', { className: status }, `${STATUS_GLYPHS[status]} ${status}`),
      element(
        'td',
        { className: 'wide' },
        element('b', {}, id),
        element('span', { className: 'quiet' }, ` · ${note}`),
        element('div', {}, assertion),
        command !== undefined && element('div', { className: 'output' }, shownCommand(command)),
        judge && element('small', {}, `Basis: ${judge.basis}`),
        outputOf(id, output),
      ),
      controlFor && element('td', {}, controlFor(check)),
    );
  };
  return element('table', { className: 'checks' }, ...checks.map(rowOf));
}

/** A long list shows its first rows, and folds the rest. `total` counts those that were not sent too. */
export function longList<T>(
  id: string,
  entries: readonly T[],
  rowOf: (entry: T) => Node | string,
  total = entries.length,
): HTMLElement {
  const FIRST = 10;
  const rest = entries.slice(FIRST);
  return element(
    'div',
    {},
    bulleted(entries.slice(0, FIRST).map(rowOf), 'rows'),
    rest.length > 0 && foldable(`more ${id}`, `${rest.length} more`, () => bulleted(rest.map(rowOf), 'rows')),
    total > entries.length &&
      element('small', {}, `${total - entries.length} more are counted, and not listed.`),
  );
}
