import { isoDay } from '../../protocol/dates';
import type { CorpusCell, CorpusPicture } from '../../protocol/results';
import { section } from '../../reports/membership';
import type { Corpus, Selection } from '../../research/corpus';
import type { Finding } from '../../research/finding';
import { expiryOf } from '../../research/freshness';
import { archivedMembers, obstacleTo, selectionOf } from '../../research/membership';
import { requireCorpus, requireCurrent } from '../../research/require';
import type { Topic } from '../../research/topic';
import { topicOperation, type Outcome } from '../operation';
import { entriesOf } from './log';

type Expiring = { finding: Finding; expiry: number }[];

function freshBySoonest(corpus: Corpus): Expiring {
  return corpus.findings
    .filter((finding) => !corpus.isStale(finding))
    .map((finding) => ({ finding, expiry: expiryOf(finding, corpus.freshness) ?? 0 }))
    .sort((a, b) => a.expiry - b.expiry);
}

function cellOf(
  corpus: Corpus,
  fresh: Expiring,
  selection: Selection,
  dimension: string,
  shelved: Finding[],
): CorpusCell | null {
  if (!selection.dimensions.includes(dimension)) return null;
  const { members, stale } = corpus.tally(dimension, selection);
  const next =
    members > stale
      ? fresh.find(
          ({ finding }) => finding.dimension === dimension && corpus.standing(finding, selection) === 'carry',
        )
      : undefined;
  const archived = shelved.filter((finding) => finding.dimension === dimension).length;
  return { fresh: members - stale, stale, archived, next: next ? isoDay(next.expiry) : null };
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
  if (!cell) return '-';
  const parts = [
    cell.fresh + cell.stale > 0 && `${cell.fresh} fresh, ${cell.stale} stale`,
    cell.archived > 0 && `${cell.archived} archived`,
  ];
  return parts.filter(Boolean).join(', ') || 'gap';
}

export function pictureOf(topic: Topic): CorpusPicture {
  const current = requireCurrent(topic);
  const findings = requireCorpus(topic, [current]);
  const fresh = freshBySoonest(findings);
  const entries = entriesOf(topic)
    .filter((_, at) => topic.lineage.steps[at] === topic.lineage.step(topic.lineage.steps[at]?.version ?? ''))
    .reverse();
  const selections = entries.map(({ version }) =>
    obstacleTo(topic, version) ? undefined : selectionOf(topic, version),
  );
  const dimensions = [...new Set(selections.flatMap((selection) => selection?.dimensions ?? []))];
  const versions = entries.map((entry, at) => {
    const selection = selections[at];
    const shelved = selection ? archivedMembers(topic, selection) : [];
    return {
      ...entry,
      cells: selection
        ? dimensions.map((dimension) => cellOf(findings, fresh, selection, dimension, shelved))
        : null,
    };
  });
  const expiries = expiriesOf(findings, fresh, selectionOf(topic, current));
  return { name: topic.name, dimensions, versions, expiries };
}

function tableOf({ dimensions, versions }: CorpusPicture): string[] {
  const table = [
    ['', ...versions.map(({ version }) => version)],
    ...dimensions.map((dimension, row) => [
      dimension,
      ...versions.map(({ cells }) => (cells ? cellInWords(cells[row]) : 'unknown')),
    ]),
  ];
  const widths =
    table[0]?.map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0))) ?? [];
  return table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export const corpusPicture = topicOperation({
  summary: 'show dimensions against versions, and the coming expiry dates',
  command: { name: 'corpus', example: 'my-topic' },
  editorCommand: 'showCorpus',
  scope: 'reads topic',
  parameters: {},
  plan(topic): Outcome<CorpusPicture> {
    const result = pictureOf(topic);
    const coming = section(
      'Coming expiry dates',
      result.expiries,
      (day) => `${day.date}: ${day.findings} in ${day.dimensions.join(', ')}`,
    );
    return { result, report: [...tableOf(result), ...coming] };
  },
});
