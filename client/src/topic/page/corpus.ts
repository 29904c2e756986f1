// The page's table of members, by dimension and version.
import type { CorpusCell, CorpusPicture } from '../../../../server/src/protocol/results';
import { count } from '../../../../server/src/protocol/text';
import { bulleted, element } from '../../page/dom';
import { action, fileLink, foldable, pageSection } from './host';

/** Solid for fresh and hatched for stale, with the numbers beneath, so that colour carries nothing alone. */
function corpusCell(
  cell: CorpusCell | null | undefined,
  largest: number,
  given: { version: string; dimension: string },
): HTMLElement {
  if (!cell) return element('td', { className: 'quiet', ariaLabel: 'not a dimension of this version' }, '–');
  const { fresh, stale, archived, next } = cell;
  if (fresh + stale === 0) {
    return element(
      'td',
      {},
      archived > 0 ? `${archived} archived` : element('div', { className: 'gap' }, '△ gap'),
    );
  }
  const bars = Object.entries({ fresh, stale }).map(([className, amount]) => {
    const bar = element('span', { className, hidden: amount === 0 });
    bar.style.width = `${(100 * amount) / largest}%`;
    return bar;
  });
  return element(
    'td',
    {},
    element('div', { className: 'bar', ariaHidden: 'true' }, ...bars),
    action(`● ${fresh} fresh  ◌ ${stale} stale`, 'showFindings', given, 'link'),
    element('small', {}, next ? `next goes stale ${next}` : 'all stale'),
  );
}

export function corpusSection({ dimensions, versions, expiries }: CorpusPicture): HTMLElement {
  const largest = versions
    .flatMap(({ cells }) => cells ?? [])
    .reduce((most, cell) => Math.max(most, cell ? cell.fresh + cell.stale : 0), 1);
  const headings = versions.map(({ version, revision, current, retired, path }) =>
    element(
      'th',
      { scope: 'col', className: current ? 'current' : '' },
      fileLink(version, path),
      element(
        'small',
        {},
        [revision?.alias, current && 'current', retired && 'retired'].filter(Boolean).join(' · '),
      ),
    ),
  );
  const rows = dimensions.map((dimension, row) =>
    element(
      'tr',
      {},
      element('th', { scope: 'row' }, dimension),
      ...versions.map(({ cells, version }) =>
        cells
          ? corpusCell(cells[row], largest, { version, dimension })
          : element('td', { className: 'quiet' }, 'unknown'),
      ),
    ),
  );
  return pageSection(
    'corpus',
    'Members as of now',
    element(
      'div',
      { className: 'scroll', tabIndex: 0 },
      element('table', {}, element('tr', {}, element('td'), ...headings), ...rows),
    ),
    expiries.length > 0 &&
      foldable('expiries', `${count(expiries.length, 'coming expiry date')}, from ${expiries[0]?.date}`, () =>
        bulleted(
          expiries.map(
            (day) => `${day.date}: ${count(day.findings, 'finding')} in ${day.dimensions.join(', ')}`,
          ),
        ),
      ),
  );
}
