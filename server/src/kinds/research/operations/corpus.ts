import type { Outcome } from '../../../core/operation';
import { section } from '../../../core/sections';
import { entriesOf } from '../../../goal/summary';
import type { CorpusCell, CorpusPicture } from '../../../protocol/results';
import { pictureOf } from '../corpus-picture';
import { researchOperation } from '../operation';

function cellInWords(cell: CorpusCell | null | undefined): string {
  if (!cell) return '-';
  const parts = [
    cell.fresh + cell.stale > 0 && `${cell.fresh} fresh, ${cell.stale} stale`,
    cell.archived > 0 && `${cell.archived} archived`,
  ];
  return parts.filter(Boolean).join(', ') || 'gap';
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

export const corpusPicture = researchOperation({
  summary: 'show dimensions against versions, and the coming expiry dates',
  command: { name: 'corpus', example: 'my-topic' },
  editorCommand: 'showCorpus',
  scope: 'reads topic',
  parameters: {},
  prepare(topic): Outcome<CorpusPicture> {
    const result = pictureOf(topic, entriesOf(topic));
    const coming = section(
      'Coming expiry dates',
      result.expiries,
      (day) => `${day.date}: ${day.findings} in ${day.dimensions.join(', ')}`,
    );
    return { result, report: [...tableOf(result), ...coming] };
  },
});
