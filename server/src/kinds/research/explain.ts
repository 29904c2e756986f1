// Why a finding is or is not a member of each version.
import { contentOf } from '../../goal/versions';
import { isMember, type Explanation, type MembershipStatus } from '../../protocol/results';
import type { Corpus } from './corpus';
import { exclusionInWords, exclusionOf } from './exclusions';
import type { Finding } from './finding';
import { freshnessInWords } from './freshness';
import { membershipBlocker, membershipStatusesIn } from './membership';
import type { Topic } from './topic';

function reasonFor(
  topic: Topic,
  version: string,
  finding: Finding,
  status: MembershipStatus | undefined,
): string {
  if (status === undefined) {
    return membershipBlocker(topic, version)
      ? 'its members file is unreadable'
      : 'its content is lost and no membership was recorded';
  }
  if (!contentOf(topic, version)) return 'as recorded; its content is lost';
  if (isMember(status)) return `has ${finding.dimension}; ${status === 'carry' ? 'fresh' : 'stale'}`;
  return status === 'outside' ? `lacks the ${finding.dimension} dimension` : status;
}

/** One finding across every version, newest first. */
export function explain(
  topic: Topic,
  corpus: Corpus,
  finding: Finding,
  setAsideIn: string | undefined,
): Explanation {
  const { lineage } = topic;
  return {
    id: finding.id,
    title: finding.title,
    dimension: finding.dimension,
    gathered_under: finding.gatheredUnder ?? null,
    freshness: freshnessInWords(finding, corpus.freshness, corpus.now),
    versions: lineage.versions.toReversed().map((version) => {
      const status = membershipStatusesIn(topic, version)?.(finding);
      const exclusion = exclusionOf(topic, version, finding.id);
      const serves = !exclusion && status !== undefined && isMember(status);
      const reason = exclusion ? exclusionInWords(exclusion) : reasonFor(topic, version, finding, status);
      return {
        version,
        alias: lineage.alias(version) ?? null,
        current: version === lineage.current,
        member: serves && !setAsideIn,
        reason: setAsideIn ? `moved to ${setAsideIn}/; ${serves ? 'it would be a member' : reason}` : reason,
      };
    }),
  };
}
