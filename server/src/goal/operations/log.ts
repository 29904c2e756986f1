import type { Outcome } from '../../core/operation';
import { labelsOf } from '../../protocol/headlines';
import { easingInWords } from '../../protocol/proof';
import type { LogEntry } from '../../protocol/results';
import { topicOperation } from '../operation';
import { unreadableWarnings } from '../reports/checks';
import { requireCurrent } from '../require';
import { entriesOf } from '../summary';

function linesOf(entry: LogEntry): string[] {
  const { version, revision } = entry;
  return [
    [version, revision?.alias, revision?.date, ...labelsOf(entry)].filter(Boolean).join('  '),
    ...(revision
      ? [`    ${revision.rationale}`, ...revision.changed.map((change) => `    - ${change}`)]
      : []),
    ...entry.eased.map((easing) => `    ! ${easingInWords(easing)}`),
  ];
}

export const log = topicOperation({
  summary: 'show the lineage',
  command: { name: 'log', example: 'my-topic' },
  editorCommand: 'showHistory',
  scope: 'reads topic',
  parameters: {},
  prepare(topic): Outcome<{ versions: LogEntry[] }> {
    requireCurrent(topic);
    const versions = entriesOf(topic);
    return {
      result: { versions },
      report: versions.toReversed().flatMap(linesOf),
      warnings: unreadableWarnings(topic, []),
    };
  },
});
