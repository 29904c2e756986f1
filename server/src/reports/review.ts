import type { TopicReview } from '../proof/review';
import { escapeMarkdown } from '../protocol/markdown';
import { checkInWords } from '../protocol/proof';

const HEADINGS = {
  added: 'added',
  reverified: 're-verified',
  falsified: 'falsified',
  excluded: 'excluded',
  included: 'included again',
  archived: 'archived',
  removed: 'removed',
};

function verdictWords(side: TopicReview['before']): string {
  return side ? `${side.verdict} ${side.met}/${side.checks} (${side.version})` : 'no goal';
}

export function reviewLines(reviews: readonly TopicReview[], since: string, markdown: boolean): string[] {
  // A reviewer needs all of a check's text, so nothing is shortened.
  const text = markdown ? (words: string): string => escapeMarkdown(words, Infinity) : String;
  const heading = (level: number, words: string): string[] => [
    '',
    markdown ? `${'#'.repeat(level)} ${text(words)}` : words,
    ...(markdown ? [''] : []),
  ];
  const bullet = (words: string, depth = 0): string =>
    `${'  '.repeat(markdown ? depth : depth + 1)}- ${text(words)}`;
  const list = (title: string, entries: string[]): string[] =>
    entries.length > 0
      ? [...heading(3, `${title} (${entries.length})`), ...entries.map((entry) => bullet(entry))]
      : [];
  const lines = reviews.flatMap(({ name, before, after, versions, findings: changed, judged, receipts }) => [
    ...heading(2, name),
    text(`Verdict: ${verdictWords(before)} → ${verdictWords(after)}`),
    ...versions.flatMap(({ version, revision, draft, checks: changes }) => [
      ...heading(
        3,
        `${version}: ${draft ? 'an edit that is not minted' : (revision?.rationale ?? 'no rationale is recorded')}`,
      ),
      ...changes.flatMap(({ id, before: was, after: now, eased, unmet }) => [
        bullet(
          `${id}: ${unmet ? 'EASED while not met' : eased ? 'eased while met' : was ? 'changed' : 'added'}`,
        ),
        ...(was ? [bullet(`was: ${checkInWords(was)}`, 1)] : []),
        bullet(`now: ${checkInWords(now)}`, 1),
      ]),
      ...(revision?.changed ?? []).map((change) => bullet(change)),
    ]),
    ...list(
      'Judgements',
      judged.map(
        ({ check: id, met, by, agent, basis }) =>
          `${id}: ${met ? 'met' : 'unmet'}, by ${by}${agent ? ', an agent' : ''}. ${basis}`,
      ),
    ),
    ...list(
      'Receipts',
      receipts.map(({ version, verdict, at }) => `${version}: ${verdict}, ${at}`),
    ),
    ...Object.entries(HEADINGS).flatMap(([key, words]) =>
      list(
        `Findings ${words}`,
        changed[key as keyof typeof HEADINGS].map(({ title, note }) => (note ? `${title}: ${note}` : title)),
      ),
    ),
  ]);
  return lines.length > 0 ? lines.slice(1) : [text(`No goal or finding has changed since ${since}.`)];
}
