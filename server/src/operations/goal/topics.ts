import { keepCurrentVersion } from '../../goal/versions';
import { loadTopicWithEvidence } from '../../proof/currency';
import { topicSummary } from '../../proof/summary';
import type { TopicSummary } from '../../protocol/results';
import { dueInWords } from '../../reports/checks';
import { membershipBlocker } from '../../research/membership';
import { projectAround } from '../../research/nearby';
import type { Topic } from '../../research/topic';
import { knownTopics, topicAround } from '../../research/topics';
import { discoverIn, discoverRoots } from '../../store/discovery';
import { isWithin } from '../../store/paths';
import { isTopic } from '../../store/recognise';
import type { Workspace } from '../../store/workspace';
import { fileOperation, type Outcome } from '../operation';
import { aText, optional } from '../parameters';

async function below(workspace: Workspace, folder: string | undefined): Promise<Topic[]> {
  const root = folder ?? projectAround(workspace, workspace.cwd);
  await discoverIn(workspace, [root]);
  const found: Topic[] = [];
  for (const each of [...workspace.seenTopics].sort())
    if (isWithin(each, root) && isTopic(workspace, each))
      found.push(await loadTopicWithEvidence(workspace, each));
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
  async prepare(workspace, { folder, containing }): Promise<Outcome<{ topics: TopicSummary[] }>> {
    // An editor's list never waits for findings to be read: counts are simply absent until they are.
    const live = folder === undefined && workspace.live;
    if (live) await discoverRoots(workspace);
    const found =
      containing !== undefined
        ? [topicAround(workspace, containing) ?? []].flat()
        : live
          ? knownTopics(workspace)
          : await below(workspace, folder);
    found.forEach(keepCurrentVersion);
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
        const obstacle = membershipBlocker(topic, topic.lineage.current ?? '');
        return obstacle ? [`${topic.name}: ${obstacle.file} is unreadable: ${obstacle.cause}`] : [];
      }),
    };
  },
});
