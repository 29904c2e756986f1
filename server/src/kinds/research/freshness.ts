// When a finding goes stale.
import { DAY, isoDay } from '../../protocol/dates';
import { count } from '../../protocol/text';
import type { Finding } from './finding';

export interface Freshness {
  defaultDays: number;
  byCitationType: ReadonlyMap<string, number>;
}

export const DEFAULT_FRESHNESS: Freshness = { defaultDays: 180, byCitationType: new Map() };

function daysFor(citationType: string, freshness: Freshness): number {
  return freshness.byCitationType.get(citationType) ?? freshness.defaultDays;
}

/** The shortest that any citation allows. */
function windowOf({ citationTypes }: Finding, freshness: Freshness): number {
  let days = citationTypes.length > 0 ? Infinity : freshness.defaultDays;
  for (const citationType of citationTypes) days = Math.min(days, daysFor(citationType, freshness));
  return days;
}

/** The last instant at which a finding is fresh. Undefined if it has no usable verification date. */
export function expiryOf(finding: Finding, freshness: Freshness): number | undefined {
  return finding.attempted === undefined ? undefined : finding.attempted + windowOf(finding, freshness) * DAY;
}

export function isStale(finding: Finding, freshness: Freshness, now: number): boolean {
  return now > (expiryOf(finding, freshness) ?? -Infinity);
}

export function expiryInWords(finding: Finding, freshness: Freshness, now: number): string {
  const expiry = expiryOf(finding, freshness);
  if (expiry === undefined) {
    return finding.verdict === undefined ? 'stale: never verified' : 'stale: no usable verification date';
  }
  return `${now > expiry ? 'stale since' : 'goes stale on'} ${isoDay(expiry)}`;
}

export function freshnessInWords(finding: Finding, freshness: Freshness, now: number): string {
  const expiry = expiryInWords(finding, freshness, now);
  if (finding.attempted === undefined) return expiry;
  const days = windowOf(finding, freshness);
  const citationType = finding.citationTypes.find((type) => daysFor(type, freshness) === days);
  const cause =
    citationType === undefined
      ? 'the default, with no typed citation'
      : `set by its ${citationType} citation`;
  return `${expiry}: ${count(days, 'day')} after ${isoDay(finding.attempted)}, ${cause}`;
}
