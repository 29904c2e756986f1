// What an agent is told of the goals when its work starts.
import { loadTopicWithEvidence } from '../proof/currency';
import { topicSummary } from '../proof/summary';
import { verdictInWords } from '../protocol/proof';
import { listed } from '../protocol/text';
import { dueInWords } from '../reports/checks';
import type { Topic } from '../research/topic';
import { shownPath } from '../store/paths';
import type { Workspace } from '../store/workspace';
import { formatWithinLimit } from './messages';
import type { AgentWork } from './session';

const MOST_TOPICS = 8;

function topicInWords(topic: Topic, { root, topics }: AgentWork): string {
  const summary = topicSummary(topic);
  const open = summary.checks
    .filter(({ status }) => status !== 'met')
    .map(({ id, note }) => `${id} (${note})`);
  const parts = [
    verdictInWords(summary.checks),
    open.length > 0 && `not met: ${listed(open)}`,
    dueInWords({ ...summary, open_checks: [] }),
  ];
  const held = topics[topic.folder]?.requireMet ? ' It must be met before work ends.' : '';
  return `${shownPath(topic.folder, root)} ${summary.version}: ${parts.filter(Boolean).join('; ')}.${held}`;
}

export async function briefAgent(
  workspace: Workspace,
  folders: readonly string[],
  work: AgentWork,
): Promise<string | undefined> {
  if (folders.length === 0) return undefined;

  const lines: string[] = [];
  for (const folder of folders.slice(0, MOST_TOPICS)) {
    lines.push(topicInWords(await loadTopicWithEvidence(workspace, folder), work));
  }
  if (folders.length > MOST_TOPICS) {
    lines.push(`${folders.length - MOST_TOPICS} more: see \`goalpost topics\`.`);
  }
  return formatWithinLimit('Goalpost guards these goals. `goalpost checks` decides them.', lines);
}
