import type { Counts } from '../shared/results';
import { count } from '../shared/text';
import type { Tally } from '../goal/corpus';
import { obstacleTo } from '../workspace/membership';
import type { Topic } from '../workspace/topic';

export function countsInWords({ carry, stale, gap, excluded, recorded }: Counts): string {
  return [
    `${carry} carry`,
    `${stale} re-verify`,
    `${gap.length} gap`,
    excluded > 0 && `${excluded} excluded`,
    recorded && 'as recorded',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function tallyInWords({ members, stale }: Tally): string {
  return members === 0 ? 'gap' : `${count(members, 'member')}${stale > 0 ? `, ${stale} stale` : ''}`;
}

/** What to show in place of counts that are not known. A partial count is never shown. */
export function whyNoCounts(topic: Topic, version: string): string {
  const obstacle = obstacleTo(topic, version);
  if (obstacle) return `no counts: ${obstacle.split(':')[0]}`;
  if (topic.index.settled) return 'no counts: its content is lost';
  return topic.index.paused ? 'counting cancelled' : 'counting findings…';
}
