import type { Corpus, Selection } from '../goal/corpus';
import { isoDay } from '../goal/dates';
import type { Finding } from '../goal/finding';
import { expiryOf } from '../goal/freshness';
import type { CorpusCell, CorpusPicture } from '../shared/results';
import { obstacleTo, selectionOf } from '../workspace/membership';
import type { Topic } from '../workspace/topic';
import { entriesOf } from './log';
import type { Outcome } from './operation';
import { section } from './reports';
import { requireCorpus, requireCurrent } from './require';

type Expiring = { finding: Finding; expiry: number }[];

function freshBySoonest(corpus: Corpus): Expiring {
  return corpus.findings
    .filter((finding) => !corpus.isStale(finding))
    .map((finding) => ({ finding, expiry: expiryOf(finding, corpus.freshness) ?? 0 }))
    .sort((a, b) => a.expiry - b.expiry);
}

function cellOf(corpus: Corpus, fresh: Expiring, selection: Selection, dimension: string): CorpusCell | null {
  if (!selection.dimensions.includes(dimension)) return null;
  const { members, stale } = corpus.tally(dimension, selection);
  const next =
    members > stale
      ? fresh.find(
          ({ finding }) => finding.dimension === dimension && corpus.standing(finding, selection) === 'carry',
        )
      : undefined;
  return { fresh: members - stale, stale, next: next ? isoDay(next.expiry) : null };
}

function expiriesOf(
  corpus: Corpus,
  fresh: Expiring,
  selection: Selection | undefined,
): CorpusPicture['expiries'] {
  const days = new Map<number, { findings: number; dimensions: Set<string> }>();
  for (const { finding, expiry } of fresh) {
    if (!selection || corpus.standing(finding, selection) !== 'carry') continue;
    const day = days.get(expiry) ?? { findings: 0, dimensions: new Set() };
    days.set(expiry, { findings: day.findings + 1, dimensions: day.dimensions.add(finding.dimension) });
  }
  return [...days].map(([expiry, day]) => ({
    date: isoDay(expiry),
    findings: day.findings,
    dimensions: [...day.dimensions],
  }));
}

function cellInWords(cell: CorpusCell | null | undefined): string {
  return !cell ? '-' : cell.fresh + cell.stale === 0 ? 'gap' : `${cell.fresh} fresh, ${cell.stale} stale`;
}

/** Dimensions against versions. */
export function corpus(topic: Topic): Outcome<'corpus'> {
  const current = requireCurrent(topic);
  const findings = requireCorpus(topic, [current]);
  const fresh = freshBySoonest(findings);
  const entries = entriesOf(topic)
    .filter((entry, at, all) =>
      entry.version === current
        ? entry.current
        : at === all.findLastIndex(({ version }) => version === entry.version),
    )
    .reverse();
  const selections = entries.map(({ version }) =>
    obstacleTo(topic, version) ? undefined : selectionOf(topic, version),
  );
  const dimensions = [...new Set(selections.flatMap((selection) => selection?.dimensions ?? []))];
  const versions = entries.map((entry, at) => {
    const selection = selections[at];
    return {
      ...entry,
      cells: selection ? dimensions.map((dimension) => cellOf(findings, fresh, selection, dimension)) : null,
    };
  });
  const expiries = expiriesOf(findings, fresh, selectionOf(topic, current));
  const table = [
    ['', ...versions.map(({ version }) => version)],
    ...dimensions.map((dimension, row) => [
      dimension,
      ...versions.map(({ cells }) => (cells ? cellInWords(cells[row]) : 'unknown')),
    ]),
  ];
  const padded = table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(Math.max(...table.map((other) => other[column]?.length ?? 0))))
      .join('  ')
      .trimEnd(),
  );
  return {
    result: { name: topic.name, dimensions, versions, expiries },
    report: [
      ...padded,
      ...section(
        'Coming expiry dates',
        expiries,
        (day) => `${day.date}: ${day.findings} in ${day.dimensions.join(', ')}`,
      ),
    ],
  };
}
