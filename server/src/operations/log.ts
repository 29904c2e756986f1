import type { ArgumentsOf } from '../shared/operations';
import type { LogEntry } from '../shared/results';
import { marksOf } from '../shared/version-marks';
import { discover } from '../workspace/discovery';
import { countsOf } from '../workspace/membership';
import { topicAround } from '../workspace/subject';
import { knownTopics, type Topic } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';
import { requireCurrent } from './require';

export function entriesOf(topic: Topic): LogEntry[] {
  const { lineage } = topic;
  return lineage.steps.map((step) => ({
    ...step,
    current: step === lineage.currentStep,
    retired: lineage.isRetired(step.version),
    forked: lineage.isFork(step),
    path: topic.held(step.version)?.path ?? null,
  }));
}

function linesOf(entry: LogEntry): string[] {
  const { version, revision } = entry;
  return [
    [version, revision?.alias, revision?.date, ...marksOf(entry)].filter(Boolean).join('  '),
    ...(revision
      ? [`    ${revision.rationale}`, ...revision.changed.map((change) => `    - ${change}`)]
      : []),
  ];
}

export function log(topic: Topic): Outcome<'log'> {
  requireCurrent(topic);
  const versions = entriesOf(topic);
  const warnings =
    topic.log.unreadable.length > 0
      ? ['goals/lineage.jsonl has lines that cannot be read. `goalpost check` shows them.']
      : [];
  return { result: { versions }, report: versions.toReversed().flatMap(linesOf), warnings };
}

/** Never waits for findings to be read: counts are simply absent until they are. */
export async function topics(
  workspace: Workspace,
  { containing }: ArgumentsOf<'topics'>,
): Promise<Outcome<'topics'>> {
  await discover(workspace);
  const found =
    containing === undefined ? knownTopics(workspace) : [topicAround(workspace, containing) ?? []].flat();
  const summaries = found.map((topic) => ({
    topic: topic.folder,
    name: topic.name,
    versions: entriesOf(topic).map((entry) => ({ ...entry, counts: countsOf(topic, entry.version) })),
  }));
  return { result: { topics: summaries }, report: [] };
}
