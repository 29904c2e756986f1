import { isAbsolute, relative } from 'node:path';
import { prettyJson } from '../json/values';
import type { FindingLink, FindingRow, Standing, Status } from '../protocol/results';
import { count } from '../protocol/text';
import type { Corpus, Membership } from '../research/corpus';
import type { Exclusions } from '../research/exclusions';
import type { Finding } from '../research/finding';
import { expiryInWords } from '../research/freshness';
import type { Topic } from '../research/topic';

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

export function titleIn(topic: Topic): (id: string) => string {
  return (id) => topic.locate(id)?.finding.title ?? id;
}

export function linkIn(topic: Topic): (id: string) => FindingLink {
  return (id) => ({ title: titleIn(topic)(id), path: topic.locate(id)?.path ?? null });
}

export function excludedSection(topic: Topic, exclusions: Exclusions): string[] {
  return section(
    'Excluded',
    [...exclusions],
    ([id, reason]) => `${titleIn(topic)(id)}${reason === undefined ? '' : `: ${reason}`}`,
  );
}

function unreadableIn(topic: Topic): Status['unreadable'] {
  const troubled = (topic.entries ?? [])
    .filter(({ trouble }) => trouble !== undefined)
    .map((entry) => ({ path: topic.pathOf(entry), message: entry.trouble ?? '' }));
  const repeated = [...(topic.corpus?.duplicates.values() ?? [])].flatMap(([first, ...others]) =>
    others.map((other) => ({
      path: topic.pathOf(other),
      message: `It has the same id as ${first?.name}, and is not counted.`,
    })),
  );
  return [...troubled, ...repeated];
}

export function statusOf(topic: Topic, version: string, membership: Membership): Status {
  return { version, ...membership, recorded: false, draft_of: null, unreadable: unreadableIn(topic) };
}

/** What an answer about the topic had to do without. */
export function unreadableWarnings(
  topic: Topic,
  { unreadable }: Pick<Status, 'unreadable'> = { unreadable: unreadableIn(topic) },
): string[] {
  const { log, paths } = topic;
  return [
    ...unreadable.map(({ path, message }) => `${paths.shown(path)}: ${message}`),
    ...log.unreadable.slice(0, 1).map((line) => `goals/lineage.jsonl, ${log.document?.describe(line)}`),
  ];
}

/** One line, or none for a task, which has nothing to count. */
export function countsLines({ members, stale, excluded, gap_dimensions: gap }: Membership): string[] {
  if (members.length + excluded.length + gap.length === 0) return [];
  return [
    `${count(members.length, 'member')}: ${members.length - stale.length} carry, ${stale.length} re-verify; ${gap.length} gap, ${excluded.length} excluded`,
  ];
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

export function shownPath(path: string, from: string): string {
  const near = isAbsolute(path) ? relative(from, path) : path;
  return (isAbsolute(near) || near.startsWith('..') ? path : near || '.').replaceAll('\\', '/');
}

/** JSON escapes most control characters, but not all that a terminal obeys. */
export function jsonText(value: unknown): string {
  return prettyJson(value).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);
}

export function sentences(...parts: string[]): string {
  return `${parts.join('. ')}.`;
}
