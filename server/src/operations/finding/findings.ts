import { join } from 'node:path';
import type { FindingRow } from '../../protocol/results';
import { rowOf } from '../../reports/membership';
import { exclusionsOf } from '../../research/exclusions';
import { exclusionOf, standingsIn } from '../../research/membership';
import { requireCorpus, versionOrCurrent } from '../../research/require';
import type { Topic } from '../../research/topic';
import { SHELVES } from '../../store/layout';
import { topicOperation, type Outcome } from '../operation';
import { aFlag, optional, VERSION } from '../parameters';

/** Every finding that a version has anything to say about, wherever its file is. */
export function rowsAt(topic: Topic, version: string): FindingRow[] {
  const corpus = requireCorpus(topic, [version]);
  const standingOf = standingsIn(topic, version);
  const present = corpus.findings.map((finding) =>
    rowOf(
      corpus,
      finding,
      topic.pathOf(finding),
      finding.verdict === 'falsified' && !exclusionOf(topic, version, finding.id)
        ? 'falsified'
        : (standingOf?.(finding) ?? 'outside'),
    ),
  );
  const elsewhere = [...exclusionsOf(topic, version).keys()]
    .filter((id) => !corpus.find(id))
    .map((id): FindingRow => {
      const { finding, path = null, shelf } = topic.locate(id) ?? {};
      return {
        id: finding?.id ?? id,
        title: finding?.title ?? id,
        dimension: finding?.dimension ?? '',
        path,
        standing: 'excluded',
        note: shelf ? `in ${shelf}/` : 'its file is gone',
      };
    });
  return [...present, ...elsewhere].map((row) => {
    const reason = row.standing === 'excluded' ? exclusionOf(topic, version, row.id)?.reason : undefined;
    return reason === undefined ? row : { ...row, note: `${reason} · ${row.note}` };
  });
}

function shelvedRows({ shelves }: Topic, shelf: string): FindingRow[] {
  const { index, corpus } = shelves.find(({ name }) => name === shelf) ?? {};
  return index && corpus
    ? corpus.findings.map((finding) =>
        rowOf(
          corpus,
          finding,
          join(index.folder, finding.name),
          shelf === 'archive' ? 'archived' : 'falsified',
        ),
      )
    : [];
}

export const findings = topicOperation({
  summary: 'list every finding with its standing in one version',
  scope: 'reads topic',
  parameters: {
    at: optional(VERSION),
    archived: aFlag('list archive/ instead'),
    shelved: aFlag('list archive/ and quarantine/ too'),
  },
  plan(topic, { at, archived, shelved }): Outcome<{ rows: FindingRow[] }> {
    if (archived) return { result: { rows: shelvedRows(topic, 'archive') } };
    const rows = rowsAt(topic, versionOrCurrent(topic, at));
    return {
      result: { rows: [...rows, ...(shelved ? SHELVES.flatMap((shelf) => shelvedRows(topic, shelf)) : [])] },
    };
  },
});
