import { easingsOfStep } from '../../proof/easing-history';
import { proofOf } from '../../proof/receipts';
import { easingInWords } from '../../protocol/proof';
import type { LogEntry } from '../../protocol/results';
import { marksOf } from '../../protocol/version-marks';
import { unreadableWarnings } from '../../reports/membership';
import { requireCurrent } from '../../research/require';
import type { Topic } from '../../research/topic';
import { topicOperation, type Outcome } from '../operation';

export function entriesOf(topic: Topic): LogEntry[] {
  const { lineage } = topic;
  return topic.derive('entries', () => {
    const parents = new Map(
      topic.log.events.flatMap((entry) => (entry.event === 'merged' ? [[entry.version, entry.parents]] : [])),
    );
    return lineage.steps.map((step) => ({
      ...step,
      current: step === lineage.currentStep,
      retired: lineage.isRetired(step.version),
      forked: lineage.isFork(step) && !parents.has(step.version),
      parents: parents.get(step.version) ?? [step.supersedes ?? []].flat(),
      proof: proofOf(topic, step.version),
      eased: easingsOfStep(topic, step),
      path: topic.held(step.version)?.path ?? null,
    }));
  });
}

function linesOf(entry: LogEntry): string[] {
  const { version, revision } = entry;
  return [
    [version, revision?.alias, revision?.date, ...marksOf(entry)].filter(Boolean).join('  '),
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
  plan(topic): Outcome<{ versions: LogEntry[] }> {
    requireCurrent(topic);
    const versions = entriesOf(topic);
    return {
      result: { versions },
      report: versions.toReversed().flatMap(linesOf),
      warnings: unreadableWarnings(topic, { unreadable: [] }),
    };
  },
});
