import { checksOf, readGoal, type Goal } from '../../goal/goal';
import { contentOf, stateOfGoal } from '../../goal/versions';
import { openChecks } from '../../proof/easing-history';
import { lastKnown } from '../../proof/receipts';
import { isResearch } from '../../proof/verdict';
import type { TopicSummary } from '../../protocol/results';
import { listed } from '../../protocol/text';
import { countsOf, obstacleTo } from '../../research/membership';
import { projectAround } from '../../research/nearby';
import { unfinishedRun } from '../../research/run-record';
import type { Topic } from '../../research/topic';
import { knownTopics, topicAround, wholeTopic } from '../../research/topics';
import { discoverIn } from '../../store/discovery';
import { isWithin } from '../../store/layout';
import { isTopic } from '../../store/recognise';
import type { Workspace } from '../../store/workspace';
import { fileOperation, type Outcome } from '../operation';
import { aText, optional } from '../parameters';
import { entriesOf } from './log';

function summaryOf(topic: Topic, seen: Goal | undefined): TopicSummary {
  const { lineage, folder, name, workspace } = topic;
  const version = lineage.current ?? null;
  const [current, counts] = version === null ? [] : [contentOf(topic, version), countsOf(topic, version)];
  const lines = seen
    ? checksOf(seen).map(({ path }) => seen.document.position(seen.document.span([...path, 'id']).start).line)
    : [];
  return {
    topic: folder,
    name,
    version,
    verdict: current ? lastKnown(topic, current).verdict : 'unknown',
    state: stateOfGoal(topic, seen),
    research: !current || isResearch(topic, current),
    checks: (seen ? lastKnown(topic, seen).checks : []).map((check, at) => ({
      ...check,
      findings: undefined,
      line: lines[at] ?? 0,
    })),
    stale: counts?.stale ?? 0,
    gap_dimensions: counts?.gap ?? [],
    open_checks: current ? openChecks(topic, current).map(({ id }) => id) : [],
    unfinished_run: unfinishedRun(workspace, folder) !== undefined,
    damaged_snapshots: [...topic.snapshots.keys()].filter((named) => !topic.hasSnapshot(named)),
    set_aside: topic.derive('set aside', () => ({
      falsified:
        (topic.corpus?.findings.filter(({ verdict }) => verdict === 'falsified').length ?? 0) +
        (topic.shelves[1]?.corpus?.findings.length ?? 0),
      archived: topic.archive?.findings.length ?? 0,
    })),
    versions: entriesOf(topic).map((entry) => ({ ...entry, counts: countsOf(topic, entry.version) })),
  };
}

export function topicSummary(topic: Topic): TopicSummary {
  const typed = topic.workspace.files.unsaved(topic.paths.goal);
  return typed
    ? summaryOf(topic, readGoal(typed) ?? topic.saved)
    : topic.derive('summary', () => summaryOf(topic, topic.saved));
}

export function dueInWords({
  state,
  stale,
  gap_dimensions: gap,
  open_checks: open,
  unfinished_run: unfinished,
}: TopicSummary): string {
  const due = [
    state !== 'current' && `goal.json: ${state}`,
    open.length > 0 && `open checks: ${listed(open)}`,
    gap.length > 0 && `to research: ${listed(gap)}`,
    stale > 0 && `${stale} to re-verify`,
    unfinished && 'a run is unfinished',
  ];
  return due.filter(Boolean).join('; ') || 'nothing due';
}

async function below(workspace: Workspace, folder: string | undefined): Promise<Topic[]> {
  const root = folder ?? projectAround(workspace, workspace.cwd);
  await discoverIn(workspace, [root]);
  const found: Topic[] = [];
  for (const each of [...workspace.seenTopics].sort())
    if (isWithin(each, root) && isTopic(workspace, each)) found.push(await wholeTopic(workspace, each));
  return found;
}

export const topics = fileOperation({
  summary: 'list the topics, each with its verdict and what is due',
  command: { name: 'topics', example: '' },
  scope: 'reads files',
  parameters: {
    folder: optional(
      aText('where to look; by default the harness at hand, or the working folder', '[dir]', {
        names: 'path',
      }),
    ),
    containing: optional(aText('only the topic around this file')),
  },
  async plan(workspace, { folder, containing }): Promise<Outcome<{ topics: TopicSummary[] }>> {
    // An editor's list never waits for findings to be read: counts are simply absent until they are.
    const live = folder === undefined && workspace.live;
    if (live) await workspace.discover();
    const found =
      containing !== undefined
        ? [topicAround(workspace, containing) ?? []].flat()
        : live
          ? knownTopics(workspace)
          : await below(workspace, folder);
    const summaries = found.map(topicSummary);
    return {
      result: { topics: summaries },
      report:
        summaries.length > 0
          ? summaries.map(
              (each) => `${each.name}  ${each.version ?? 'no version'}  ${each.verdict}  ${dueInWords(each)}`,
            )
          : ['No topics here.'],
      warnings: found.flatMap((topic) => {
        const obstacle = obstacleTo(topic, topic.lineage.current ?? '');
        return obstacle ? [`${topic.name}: ${obstacle.file} is unreadable: ${obstacle.cause}`] : [];
      }),
    };
  },
});
