// Findings as the rows and links of a result.
import type { FindingLink, FindingRow, MembershipStatus, Status } from '../../protocol/results';
import type { Corpus, Membership } from './corpus';
import { exclusionOf, exclusionsOf } from './exclusions';
import type { Finding } from './finding';
import { expiryInWords } from './freshness';
import { membershipStatusesIn } from './membership';
import { requireCorpus } from './require';
import type { Topic } from './topic';

export function titleIn(topic: Topic): (id: string) => string {
  return (id) => topic.locate(id)?.finding.title ?? id;
}

export function linkIn(topic: Topic): (id: string) => FindingLink {
  return (id) => ({ title: titleIn(topic)(id), path: topic.locate(id)?.path ?? null });
}

export function unreadableIn(topic: Topic): Status['unreadable'] {
  const faulty = (topic.entries ?? [])
    .filter(({ problem }) => problem !== undefined)
    .map((entry) => ({ path: topic.pathOf(entry), message: entry.problem ?? '' }));
  const repeated = [...(topic.corpus?.duplicates.values() ?? [])].flatMap(([first, ...others]) =>
    others.map((other) => ({
      path: topic.pathOf(other),
      message: `It has the same id as ${first?.name}, and is not counted.`,
    })),
  );
  return [...faulty, ...repeated];
}

export function statusOf(topic: Topic, version: string, membership: Membership): Status {
  return { version, ...membership, recorded: false, draft_of: null, unreadable: unreadableIn(topic) };
}

export function rowOf(
  corpus: Corpus,
  finding: Finding,
  path: string,
  standing: MembershipStatus,
): FindingRow {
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

/** Every finding that a version has anything to say about, wherever its file is. */
export function rowsAt(topic: Topic, version: string): FindingRow[] {
  const corpus = requireCorpus(topic, [version]);
  const statusOfFinding = membershipStatusesIn(topic, version);
  const present = corpus.findings.map((finding) =>
    rowOf(
      corpus,
      finding,
      topic.pathOf(finding),
      finding.verdict === 'falsified' && !exclusionOf(topic, version, finding.id)
        ? 'falsified'
        : (statusOfFinding?.(finding) ?? 'outside'),
    ),
  );
  const elsewhere = [...exclusionsOf(topic, version).keys()]
    .filter((id) => !corpus.find(id))
    .map((id): FindingRow => {
      const { finding, path = null, setAsideIn } = topic.locate(id) ?? {};
      return {
        id: finding?.id ?? id,
        title: finding?.title ?? id,
        dimension: finding?.dimension ?? '',
        path,
        standing: 'excluded',
        note: setAsideIn ? `in ${setAsideIn}/` : 'its file is gone',
      };
    });
  return [...present, ...elsewhere].map((row) => {
    const reason = row.standing === 'excluded' ? exclusionOf(topic, version, row.id)?.reason : undefined;
    return reason === undefined ? row : { ...row, note: `${reason} · ${row.note}` };
  });
}
