// Counts members by dimension and version, and finds when they go stale.
import { requireCurrent } from '../../goal/require';
import { isoDay } from '../../protocol/dates';
import type { CorpusCell, CorpusPicture, LogEntry } from '../../protocol/results';
import type { Corpus, Selection } from './corpus';
import type { Finding } from './finding';
import { expiryOf } from './freshness';
import { archivedMembers, membershipBlocker, selectionOf } from './membership';
import { requireCorpus } from './require';
import type { Topic } from './topic';

export type Expiring = { finding: Finding; expiry: number }[];

function freshBySoonest(corpus: Corpus): Expiring {
  return corpus.findings
    .filter((finding) => !corpus.isStale(finding))
    .map((finding) => ({ finding, expiry: expiryOf(finding, corpus.freshness) ?? 0 }))
    .sort((a, b) => a.expiry - b.expiry);
}

function cellOf(
  corpus: Corpus,
  fresh: Expiring,
  selection: Selection,
  dimension: string,
  inArchive: Finding[],
): CorpusCell | null {
  if (!selection.dimensions.includes(dimension)) return null;
  const { members, stale } = corpus.tally(dimension, selection);
  const next =
    members > stale
      ? fresh.find(
          ({ finding }) => finding.dimension === dimension && corpus.statusOf(finding, selection) === 'carry',
        )
      : undefined;
  const archived = inArchive.filter((finding) => finding.dimension === dimension).length;
  return { fresh: members - stale, stale, archived, next: next ? isoDay(next.expiry) : null };
}

function expiriesOf(
  corpus: Corpus,
  fresh: Expiring,
  selection: Selection | undefined,
): CorpusPicture['expiries'] {
  const days = new Map<number, { findings: number; dimensions: Set<string> }>();
  for (const { finding, expiry } of fresh) {
    if (!selection || corpus.statusOf(finding, selection) !== 'carry') continue;
    const day = days.get(expiry) ?? { findings: 0, dimensions: new Set() };
    days.set(expiry, { findings: day.findings + 1, dimensions: day.dimensions.add(finding.dimension) });
  }
  return [...days].map(([expiry, day]) => ({
    date: isoDay(expiry),
    findings: day.findings,
    dimensions: [...day.dimensions],
  }));
}

export function pictureOf(topic: Topic, history: readonly LogEntry[]): CorpusPicture {
  const current = requireCurrent(topic);
  const findings = requireCorpus(topic, [current]);
  const fresh = freshBySoonest(findings);
  const entries = history
    .filter((_, at) => topic.lineage.steps[at] === topic.lineage.step(topic.lineage.steps[at]?.version ?? ''))
    .reverse();
  const selections = entries.map(({ version }) =>
    membershipBlocker(topic, version) ? undefined : selectionOf(topic, version),
  );
  const dimensions = [...new Set(selections.flatMap((selection) => selection?.dimensions ?? []))];
  const versions = entries.map((entry, at) => {
    const selection = selections[at];
    const inArchive = selection ? archivedMembers(topic, selection) : [];
    return {
      ...entry,
      cells: selection
        ? dimensions.map((dimension) => cellOf(findings, fresh, selection, dimension, inArchive))
        : null,
    };
  });
  const expiries = expiriesOf(findings, fresh, selectionOf(topic, current));
  return { name: topic.name, dimensions, versions, expiries };
}
