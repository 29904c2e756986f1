// Why a finding is or is not a member of each version.
import { contentOf } from '../goal/versions';
import { isMember, type Explanation, type MembershipStatus } from '../protocol/results';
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
  standing: MembershipStatus | undefined,
): string {
  if (standing === undefined) {
    return membershipBlocker(topic, version)
      ? 'its members file is unreadable'
      : 'its content is lost and no membership was recorded';
  }
  if (!contentOf(topic, version)) return 'as recorded; its content is lost';
  if (isMember(standing)) return `has ${finding.dimension}; ${standing === 'carry' ? 'fresh' : 'stale'}`;
  return standing === 'outside' ? `lacks the ${finding.dimension} dimension` : standing;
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
      const standing = membershipStatusesIn(topic, version)?.(finding);
      const exclusion = exclusionOf(topic, version, finding.id);
      const serves = !exclusion && standing !== undefined && isMember(standing);
      const reason = exclusion ? exclusionInWords(exclusion) : reasonFor(topic, version, finding, standing);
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
