// The page's open work: gaps, and the list of stale findings to go through by keyboard.
import { sourceFault } from '../../../../server/src/protocol/names';
import { count, shorten } from '../../../../server/src/protocol/text';
import {
  rowAfterRedraw,
  ROWS_PER_PAGE,
  type StaleRow,
  type TopicPage,
} from '../../../../server/src/protocol/topic-page';
import { bulleted, element } from '../../page/dom';
import {
  action,
  actions,
  changeView,
  fileLink,
  foldable,
  foldedFindings,
  openFile,
  pageSection,
  runCommand,
  store,
  stored,
} from './host';

const VERDICT_KEYS = { s: 'survived', w: 'weakened', f: 'falsified', i: 'inconclusive' };

export const STALE_BOXES = '.stale-list input';

/** The finding that last had focus, and its row. Once it has left the list, the one that takes its row stands in. */
let focusedPath: string | undefined;
let at = 0;

export function boxes(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(STALE_BOXES)];
}

function tick(paths: string[], ticked: boolean): void {
  store({ ticked: [...stored.ticked.filter((path) => !paths.includes(path)), ...(ticked ? paths : [])] });
  for (const box of boxes()) box.checked = stored.ticked.includes(box.value);
}

function sourceLink({ title, url }: StaleRow['sources'][number]): HTMLElement {
  return sourceFault(url)
    ? element('span', {}, `${title} ${url}`)
    : element('a', { href: url, title: url }, title);
}

function staleItem({ path, title, dimension, note, claim, sources }: StaleRow): HTMLElement {
  const value = path ?? '';
  const box = element('input', {
    type: 'checkbox',
    id: `tick ${value}`,
    value,
    ariaLabel: title,
    checked: stored.ticked.includes(value),
  });
  box.onchange = (): void => tick([value], box.checked);
  return element(
    'li',
    {},
    box,
    element(
      'div',
      {},
      fileLink(title, path),
      element('small', {}, `${dimension} · ${note}`),
      claim.length > 400
        ? foldable(`claim ${value}`, shorten(claim.replace(/\s+/g, ' '), 300), () =>
            element(
              'div',
              { className: 'claim' },
              ...claim.split(/\n+/).map((text) => element('p', {}, text)),
            ),
          )
        : claim !== title && element('p', {}, claim),
      bulleted(sources.map(sourceLink), 'sources'),
    ),
  );
}

function staleList({ stale, stale_rows: rows, start }: TopicPage): HTMLElement {
  const paths = rows.map(({ path }) => path ?? '');
  const list = element('ol', { className: 'stale-list' }, ...rows.map(staleItem));
  at = rowAfterRedraw(paths, focusedPath, at);
  focusedPath = paths[at];
  const chosen = (): string[] => {
    const ticked = paths.filter((path) => stored.ticked.includes(path));
    return ticked.length > 0 ? ticked : paths.slice(at, at + 1);
  };
  const record = (verdict: string): void => runCommand('recordVerification', { findings: chosen(), verdict });
  const focus = (row: number): void => list.children[row]?.querySelector('input')?.focus();
  const keys: Record<string, () => void> = {
    ArrowDown: () => focus(at + 1),
    ArrowUp: () => focus(at - 1),
    a: () => tick(paths, !paths.every((path) => stored.ticked.includes(path))),
    o: () => openFile(paths[at] ?? ''),
    x: () => runCommand('exclude', { findings: chosen() }),
    ...Object.fromEntries(
      Object.entries(VERDICT_KEYS).map(([key, verdict]) => [key, (): void => record(verdict)]),
    ),
  };
  list.addEventListener('focusin', ({ target }) => {
    at = [...list.children].findIndex((row) => row.contains(target as Node));
    focusedPath = paths[at];
  });
  list.onkeydown = (event): void => {
    const act = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (act) event.preventDefault();
    act?.();
  };
  const button = (label: string, onclick?: () => void, disabled = false): HTMLElement =>
    element('button', { id: `stale ${label}`, onclick, disabled }, label);
  const turn = (label: string, to: number): HTMLElement => {
    const showPage = (): void => {
      at = 0;
      focusedPath = undefined;
      changeView({ start: to });
    };
    return button(label, showPage, to < 0 || to >= stale);
  };
  return element(
    'div',
    {},
    element('h3', {}, `${count(stale, 'finding')} to re-verify`),
    element(
      'small',
      {},
      '↑ ↓ move · Space ticks · A ticks all · S, W, F or I records a verdict · X excludes · O opens',
    ),
    element(
      'div',
      { className: 'actions sticky' },
      button('Tick all', keys.a),
      ...Object.values(VERDICT_KEYS).map((verdict) =>
        button(
          verdict.replace(/^./, (first) => first.toUpperCase()),
          () => record(verdict),
        ),
      ),
      button('Exclude', keys.x),
      stale > ROWS_PER_PAGE &&
        actions(
          turn('Previous', start - ROWS_PER_PAGE),
          `${start + 1}–${start + rows.length} of ${stale}`,
          turn('Next', start + ROWS_PER_PAGE),
        ),
    ),
    list,
  );
}

export function workSection(topic: TopicPage): HTMLElement | false {
  const { gap_dimensions: gap, stale, open_checks: open } = topic;
  const { run } = stored.view;
  if (!topic.research && open.length === 0 && !run) return false;
  return pageSection(
    'work',
    'Open work',
    run &&
      element(
        'aside',
        {},
        element('h3', {}, 'The last run'),
        ...run.lines.map((line) => element('p', {}, line)),
        ...foldedFindings(run.rows ?? {}),
        element('button', { onclick: () => changeView({ run: null }) }, 'Dismiss'),
      ),
    gap.length + stale + open.length === 0
      ? element('p', {}, 'Nothing to research or re-verify.')
      : actions(action('Update Research', 'update'), action('Write a Plan', 'planUpdate')),
    open.length > 0 && element('p', {}, `Open checks: ${open.join(', ')}`),
    bulleted(
      gap.map((dimension) =>
        actions(`△ No finding serves ${dimension}.`, action('Add Finding', 'addFinding', { dimension })),
      ),
    ),
    stale > 0 && staleList(topic),
  );
}
