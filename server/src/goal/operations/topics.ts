import { discoverIn, discoverRoots } from '../../base/store/discovery';
import { isWithin } from '../../base/store/paths';
import { isTopic } from '../../base/store/recognise';
import type { Workspace } from '../../base/store/workspace';
import { fileOperation, type Outcome } from '../../core/operation';
import { aText, optional } from '../../core/parameters';
import type { TopicSummary } from '../../protocol/results';
import type { GoalFolder } from '../goal-folder';
import { findingsIn } from '../kind';
import { projectAround } from '../nearby';
import { loadTopicWithEvidence } from '../proof/currency';
import { dueInWords } from '../reports/checks';
import { tasksAround } from '../started-tasks';
import { topicSummary } from '../summary';
import { knownTopics, topicAround } from '../topics';
import { keepCurrentVersion } from '../versions';

async function loadTopicsBelow(workspace: Workspace, folder: string | undefined): Promise<GoalFolder[]> {
  const root = folder ?? projectAround(workspace, workspace.cwd);
  await discoverIn(workspace, [root]);
  const below = [...workspace.seenTopics].filter((each) => isWithin(each, root) && isTopic(workspace, each));
  const tasks = folder === undefined ? tasksAround(workspace, root) : [];

  const found: GoalFolder[] = [];
  for (const each of new Set([...below, ...tasks].sort())) {
    found.push(await loadTopicWithEvidence(workspace, each));
  }
  return found;
}

async function topicsWanted(
  workspace: Workspace,
  folder: string | undefined,
  containing: string | undefined,
): Promise<GoalFolder[]> {
  // An editor's list never waits for findings or for the code: what rests on them is simply unknown until it is told again.
  const isEditorsList = folder === undefined && workspace.live;
  if (isEditorsList) await discoverRoots(workspace);
  if (containing !== undefined) return [topicAround(workspace, containing) ?? []].flat();
  return isEditorsList ? knownTopics(workspace) : loadTopicsBelow(workspace, folder);
}

function summaryInWords(summary: TopicSummary): string {
  const { name, version, verdict } = summary;
  const whenNoneIsDue = verdict === 'met' ? 'nothing due' : 'its checks are not all decided';
  const due = dueInWords(summary) || whenNoneIsDue;
  return `${name}  ${version ?? 'no version'}  ${verdict}  ${due}`;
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
  async prepare(workspace, { folder, containing }): Promise<Outcome<{ topics: TopicSummary[] }>> {
    const found = await topicsWanted(workspace, folder, containing);
    found.forEach(keepCurrentVersion);
    const summaries = found.map(topicSummary);
    return {
      result: { topics: summaries },
      report: summaries.length > 0 ? summaries.map(summaryInWords) : ['There is no goal or task here.'],
      warnings: found.flatMap((topic) => {
        const obstacle = findingsIn(topic)?.obstacle(topic.lineage.current ?? '');
        return obstacle === undefined ? [] : [`${topic.name}: ${obstacle}`];
      }),
    };
  },
});
