import { join } from 'node:path';
import { SET_ASIDE_FOLDERS } from '../../../base/store/layout';
import type { Outcome } from '../../../core/operation';
import { aFlag, optional } from '../../../core/parameters';
import { VERSION } from '../../../goal/common-parameters';
import { versionOrCurrent } from '../../../goal/require';
import type { FindingRow } from '../../../protocol/results';
import { researchOperation } from '../operation';
import { rowOf, rowsAt } from '../rows';
import type { Topic } from '../topic';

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

export const findings = researchOperation({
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
