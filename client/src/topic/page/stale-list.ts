// The stale findings, to go through by keyboard. What is ticked and which row is current outlast a reload.
import { sourceFault } from '../../../../server/src/protocol/names';
import { count, escapeForTerminal, shorten } from '../../../../server/src/protocol/text';
import {
  rowAfterRedraw,
  ROWS_PER_PAGE,
  type StaleRow,
  type TopicPage,
} from '../../../../server/src/protocol/topic-page';
import { bulleted, element } from '../../page/dom';
import { actions, changeView, fileLink, foldable, openFile, runCommand, store, stored } from './host';

const VERDICT_KEYS = { s: 'survived', w: 'weakened', f: 'falsified', i: 'inconclusive' };

export const STALE_BOXES = '.stale-list input';

export function boxes(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(STALE_BOXES)];
}

/** What a verdict is for: the ticked findings of every page, or else the current row's. */
function chosenPaths(): string[] {
  return stored.ticked.length > 0 ? stored.ticked : [stored.current?.path ?? []].flat();
}

/** Marks the choice in the list, and names it beside the buttons, since it may be out of view. */
function showChoice(within: ParentNode): void {
  const rows = [...within.querySelectorAll<HTMLInputElement>(STALE_BOXES)];
  for (const box of rows) {
    box.checked = stored.ticked.includes(box.value);
    box.parentElement?.classList.toggle('current', box.value === stored.current?.path);
  }
  for (const button of within.querySelectorAll<HTMLButtonElement>('.on-choice')) {
    button.disabled = chosenPaths().length === 0;
  }

  const title = rows.find(({ value }) => value === stored.current?.path)?.ariaLabel;
  const ifNoTicks = title ? `For “${shorten(title, 40)}”` : 'Select or tick a finding';
  within
    .querySelector('.choice')
    ?.replaceChildren(
      stored.ticked.length > 0 ? `For ${stored.ticked.length} ticked` : escapeForTerminal(ifNoTicks),
    );
}

function tick(paths: string[], ticked: boolean): void {
  store({ ticked: [...stored.ticked.filter((path) => !paths.includes(path)), ...(ticked ? paths : [])] });
  showChoice(document);
}

function tickPage(): void {
  const paths = boxes().map(({ value }) => value);
  tick(paths, !paths.every((path) => stored.ticked.includes(path)));
}

function recordVerdict(verdict: string): void {
  runCommand('recordVerification', { findings: chosenPaths(), verdict });
}

function excludeChosen(): void {
  runCommand('exclude', { findings: chosenPaths() });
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

function listOf(rows: readonly StaleRow[]): HTMLElement {
  const list = element('ol', { className: 'stale-list' }, ...rows.map(staleItem));
  const moveBy = (step: number): void => boxes()[(stored.current?.row ?? 0) + step]?.focus();
  const keys: Record<string, () => void> = {
    ArrowDown: () => moveBy(1),
    ArrowUp: () => moveBy(-1),
    a: tickPage,
    o: () => openFile(stored.current?.path ?? ''),
    x: excludeChosen,
    ...Object.fromEntries(
      Object.entries(VERDICT_KEYS).map(([key, verdict]) => [key, (): void => recordVerdict(verdict)]),
    ),
  };

  list.addEventListener('focusin', ({ target }) => {
    const row = [...list.children].findIndex((item) => item.contains(target as Node));
    store({ current: { path: rows[row]?.path ?? '', row } });
    showChoice(document);
  });
  list.onkeydown = (event): void => {
    const act = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (act) event.preventDefault();
    act?.();
  };

  return list;
}

function button(label: string, onclick: () => void, more: Partial<HTMLButtonElement> = {}): HTMLElement {
  return element('button', { id: `stale ${label}`, onclick, ...more }, label);
}

function pageTurner({ stale, stale_rows: rows, page }: TopicPage): HTMLElement {
  const start = (page - 1) * ROWS_PER_PAGE;
  const turnTo = (wanted: number) => (): void => {
    // The first row has focus again once the new page is drawn.
    boxes()[0]?.focus();
    changeView({ page: wanted });
  };

  return actions(
    button('Previous', turnTo(page - 1), { disabled: page === 1 }),
    `${start + 1}–${start + rows.length} of ${stale}`,
    button('Next', turnTo(page + 1), { disabled: start + rows.length >= stale }),
  );
}

/** Forgets the ticks of findings that are no longer stale, and finds the current row again. */
export function updateChoice({ stale_rows: rows, stale_paths: everyPath }: TopicPage): void {
  const stale = new Set(everyPath);
  const paths = rows.map(({ path }) => path ?? '');
  const row = stored.current ? rowAfterRedraw(paths, stored.current.path, stored.current.row) : -1;
  const path = paths[row];

  store({
    ticked: stored.ticked.filter((ticked) => stale.has(ticked)),
    current: path === undefined ? undefined : { path, row },
  });
}

export function staleList(topic: TopicPage): HTMLElement {
  const onChoice = { className: 'on-choice' };
  const verdicts = Object.values(VERDICT_KEYS).map((verdict) =>
    button(
      verdict.replace(/^./, (first) => first.toUpperCase()),
      () => recordVerdict(verdict),
      onChoice,
    ),
  );

  const whole = element(
    'div',
    {},
    element('h3', {}, `${count(topic.stale, 'finding')} to re-verify`),
    element(
      'small',
      {},
      '↑ ↓ move · Space ticks · A ticks the page · S, W, F or I records a verdict · X excludes · O opens',
    ),
    element(
      'div',
      { className: 'actions sticky' },
      button('Tick all', tickPage),
      ...verdicts,
      button('Exclude', excludeChosen, onChoice),
      element('span', { className: 'choice quiet', role: 'status' }),
      topic.stale > ROWS_PER_PAGE && pageTurner(topic),
    ),
    listOf(topic.stale_rows),
  );
  showChoice(whole);

  return whole;
}
