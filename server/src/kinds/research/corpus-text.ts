// Dimensions against versions, as a table of text.
import type { CorpusCell, CorpusPicture } from '../../protocol/results';

function cellInWords(cell: CorpusCell | null | undefined): string {
  if (!cell) return '-';
  const parts = [
    cell.fresh + cell.stale > 0 && `${cell.fresh} fresh, ${cell.stale} stale`,
    cell.archived > 0 && `${cell.archived} archived`,
  ];
  return parts.filter(Boolean).join(', ') || 'gap';
}

export function tableOf({ dimensions, versions }: CorpusPicture): string[] {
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
