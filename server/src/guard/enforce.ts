// Holds an agent to the checks of the version that was current when its work began.
import type { Goal } from '../goal/goal';
import { contentOf } from '../goal/versions';
import { run } from '../operations/run';
import { allowedCommands } from '../proof/consent';
import { decideRun, runChecks } from '../proof/run-checks';
import type { CheckState, Decision } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { count } from '../protocol/text';
import type { Topic } from '../research/topic';
import { loadTopic } from '../research/topics';
import type { TopicAtStart } from './session';
import { workFingerprint } from './work';

export interface Enforcement {
  blockReasons: string[];
  userMessages: string[];
}

const SHOWN_OUTPUT = 300;

/** It goes through `prove`, so that a receipt is written exactly where that would write one. */
async function decideAndProve(
  topic: Topic,
  goal: Goal,
): Promise<{ decision: Decision; receiptMessages: string[] }> {
  const { workspace, folder, name } = topic;
  try {
    const { result, summary, changes } = await run(workspace, 'prove', {
      topic: folder,
      expected: goal.id,
      onlyNews: true,
    });
    const isWritten = changes.some(({ path }) => path === result.receipt);
    return { decision: result, receiptMessages: isWritten ? [summary] : [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;

    // There can be no receipt, but the agent is still held to the checks.
    const checkRun = await runChecks(await loadTopic(workspace, folder), goal, { reuse: true }, {});
    const decision = decideRun(checkRun, { stored: true });
    return { decision, receiptMessages: [`${name} is met, but has no receipt. ${error.message}`] };
  }
}

function openCheckInWords(topic: Topic, goal: Goal, check: CheckState): string {
  const { id, status, note, assertion, command, output = '' } = check;
  const lacksConsent = command !== undefined && !allowedCommands(topic, goal).includes(command);
  const parts = [
    `${topic.name} ${goal.id}, ${id} (${status}, ${note}): ${assertion}`,
    lacksConsent && 'Its command is not allowed; that is for the person to decide.',
    output.trim().slice(-SHOWN_OUTPUT),
  ];
  return parts.filter(Boolean).join(' ');
}

/** With `onlyIfWorkedOn`, a goal is let be while neither it nor its evidence has changed. */
export async function enforceChecks(
  topic: Topic,
  start: TopicAtStart,
  onlyIfWorkedOn: boolean,
): Promise<Enforcement> {
  const { version, requireMet, maxRounds } = start;
  const nothing = { blockReasons: [], userMessages: [] };
  const goal = requireMet && version !== null ? contentOf(topic, version) : undefined;
  if (!goal) return nothing;
  if (onlyIfWorkedOn && (await workFingerprint(topic, goal)) === start.fingerprint) return nothing;

  const { decision, receiptMessages } = await decideAndProve(topic, goal);
  if (decision.verdict === 'met') {
    start.rounds = 0;
    return { blockReasons: [], userMessages: receiptMessages };
  }

  const lines = decision.checks
    .filter(({ status }) => status !== 'met')
    .map((check) => openCheckInWords(topic, goal, check));
  if (start.rounds >= maxRounds) {
    return {
      blockReasons: [],
      userMessages: lines.map((line) => `Still open after ${count(maxRounds, 'round')}: ${line}`),
    };
  }

  start.rounds++;
  return { blockReasons: lines, userMessages: [] };
}
