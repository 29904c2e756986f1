// A version's or a dimension's counts, as lenses and hovers word them.
import { contentOf } from '../../goal/versions';
import type { Counts } from '../../protocol/results';
import { count } from '../../protocol/text';
import { isResearch } from './claims';
import type { Tally } from './corpus';
import { countsOf, membershipBlocker } from './membership';
import type { Topic } from './topic';

export function countsInWords({ carry, stale, gap, excluded, archived, recorded }: Counts): string {
  return [
    `${carry} carry`,
    `${stale} re-verify`,
    `${gap.length} gap`,
    excluded > 0 && `${excluded} excluded`,
    archived > 0 && `${archived} archived`,
    recorded && 'as recorded',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function tallyInWords({ members, stale }: Tally, archived = 0): string {
  const parts = [
    members > 0 && count(members, 'member'),
    stale > 0 && `${stale} stale`,
    archived > 0 && `${archived} archived`,
  ];
  return parts.filter(Boolean).join(', ') || 'gap';
}

/** What to show in place of counts that are not known. A partial count is never shown. */
export function whyNoCounts(topic: Topic, version: string): string {
  const obstacle = membershipBlocker(topic, version);
  if (obstacle) return `no counts: ${obstacle.file} is unreadable`;
  if (topic.entries) return 'no counts: its content is lost';
  return topic.index.paused ? 'counting cancelled' : 'counting findings…';
}

/** A version's counts, or why it has none. Undefined for a task, which has nothing to count. */
export function versionCountsInWords(topic: Topic, version: string): string | undefined {
  const goal = contentOf(topic, version);
  const counts = countsOf(topic, version);
  if (goal && !isResearch(topic, goal)) return undefined;
  return counts ? countsInWords(counts) : whyNoCounts(topic, version);
}
