import { join } from 'node:path';
import { versionOrCurrent } from '../../goal/require';
import type { FindingRow } from '../../protocol/results';
import { rowOf, rowsAt } from '../../research/rows';
import type { Topic } from '../../research/topic';
import { SET_ASIDE_FOLDERS } from '../../store/layout';
import { VERSION } from '../common-parameters';
import { topicOperation, type Outcome } from '../operation';
import { aFlag, optional } from '../parameters';

function setAsideRows({ setAsideFolders }: Topic, setAsideIn: string): FindingRow[] {
  const { index, corpus } = setAsideFolders.find(({ name }) => name === setAsideIn) ?? {};
  return index && corpus
    ? corpus.findings.map((finding) =>
        rowOf(
          corpus,
          finding,
          join(index.folder, finding.name),
          setAsideIn === 'archive' ? 'archived' : 'falsified',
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
  prepare(topic, { at, archived, shelved }): Outcome<{ rows: FindingRow[] }> {
    if (archived) return { result: { rows: setAsideRows(topic, 'archive') } };
    const rows = rowsAt(topic, versionOrCurrent(topic, at));
    return {
      result: {
        rows: [
          ...rows,
          ...(shelved ? SET_ASIDE_FOLDERS.flatMap((setAsideIn) => setAsideRows(topic, setAsideIn)) : []),
        ],
      },
    };
  },
});
