// A version's members, gaps and exclusions, in words.
import { section } from '../../core/sections';
import { count } from '../../protocol/text';
import type { Corpus, Membership } from './corpus';
import type { Exclusions } from './exclusions';
import { expiryInWords } from './freshness';
import { titleIn } from './rows';
import type { Topic } from './topic';

export function excludedSection(topic: Topic, exclusions: Exclusions): string[] {
  return section(
    'Excluded',
    [...exclusions],
    ([id, reason]) => `${titleIn(topic)(id)}${reason === undefined ? '' : `: ${reason}`}`,
  );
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
