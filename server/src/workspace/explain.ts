import type { Corpus } from '../goal/corpus';
import type { Finding } from '../goal/finding';
import { freshnessInWords } from '../goal/freshness';
import type { Explanation } from '../shared/results';
import { judgeFor } from './membership';
import type { Topic } from './topic';

/** One finding across every version, newest first. */
export function explain(
  topic: Topic,
  corpus: Corpus,
  finding: Finding,
  shelf: string | undefined,
): Explanation {
  const { lineage } = topic;
  // The corpus knows an id by its first file, and exclusions are looked up by that.
  const counted = corpus.find(finding.id) ?? finding;
  return {
    id: finding.id,
    title: finding.title,
    dimension: finding.dimension,
    gathered_under: finding.gatheredUnder ?? null,
    freshness: freshnessInWords(finding, corpus.freshness, corpus.now),
    versions: lineage.versions.toReversed().map((version) => {
      const { member, reason } = shelf
        ? { member: false, reason: `moved to ${shelf}/` }
        : judgeFor(topic, corpus, version)(counted);
      return {
        version,
        alias: lineage.alias(version) ?? null,
        current: version === lineage.current,
        member: member === true,
        reason,
      };
    }),
  };
}
