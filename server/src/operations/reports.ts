import type { Corpus, Membership } from '../goal/corpus';
import type { Finding } from '../goal/finding';
import { expiryInWords } from '../goal/freshness';
import type { FindingRow, Standing, Status } from '../shared/results';
import { count } from '../shared/text';
import type { Topic } from '../workspace/topic';

const MOST_LINES = 50;

export function section<T>(
  heading: string,
  entries: readonly T[],
  line: (entry: T) => string = String,
): string[] {
  if (entries.length === 0) return [];
  const rest = entries.length - MOST_LINES;
  return [
    '',
    `${heading} (${entries.length}):`,
    ...entries.slice(0, MOST_LINES).map((entry) => `  ${line(entry)}`),
    ...(rest > 0 ? [`  … and ${rest} more`] : []),
  ];
}

export function titleIn(corpus: Corpus): (id: string) => string {
  return (id) => corpus.find(id)?.title ?? id;
}

export function statusOf(topic: Topic, version: string, membership: Membership): Status {
  const troubled = (topic.index.entries ?? [])
    .filter(({ trouble }) => trouble !== undefined)
    .map((entry) => ({ path: topic.pathOf(entry), message: entry.trouble ?? '' }));
  const repeated = [...(topic.corpus?.duplicates.values() ?? [])].flatMap(([first, ...others]) =>
    others.map((other) => ({
      path: topic.pathOf(other),
      message: `It has the same id as ${first?.name}, and is not counted.`,
    })),
  );
  return { version, ...membership, recorded: false, draft_of: null, unreadable: [...troubled, ...repeated] };
}

export function unreadableWarnings(topic: Topic, { unreadable }: Status): string[] {
  return unreadable.map(({ path, message }) => `${topic.paths.shown(path)}: ${message}`);
}

export function countsLine({ members, stale, excluded, gap_dimensions: gap }: Membership): string {
  return `${count(members.length, 'member')}: ${members.length - stale.length} carry, ${stale.length} re-verify; ${gap.length} gap, ${excluded.length} excluded`;
}

export function deltaSections(corpus: Corpus, { stale, gap_dimensions: gap }: Membership): string[] {
  const line = (id: string): string => {
    const finding = corpus.find(id);
    return finding
      ? `${finding.title} [${finding.dimension}; ${expiryInWords(finding, corpus.freshness, corpus.now)}]`
      : id;
  };
  return [...section('Dimensions to research', gap), ...section('Findings to re-verify', stale, line)];
}

export function rowOf(corpus: Corpus, finding: Finding, path: string, standing: Standing): FindingRow {
  const { id, title, dimension } = finding;
  return {
    id,
    title,
    dimension,
    path,
    standing,
    note:
      finding.verdict === 'falsified' ? 'falsified' : expiryInWords(finding, corpus.freshness, corpus.now),
  };
}
