// Holds an agent to one goal at a stop: whether it worked on it, how the checks stand, and who can go on.
import { join } from 'node:path';
import { workTreeOf } from '../base/store/repository';
import { openWorkLines, reportLines } from '../core/report-text';
import { run } from '../engine/run';
import { commandsOf } from '../goal/checks/verify';
import { statementOf, type Goal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { evidenceFor, findingsIn, kindOf, type GoalKind } from '../goal/kind';
import { openDisputes } from '../goal/life';
import { allowedCommands } from '../goal/proof/consent';
import { checkChangesOf } from '../goal/proof/easing';
import { decideRun, runChecks } from '../goal/proof/run-checks';
import { disputeInWords } from '../goal/reports/checks';
import { contentOf } from '../goal/versions';
import type { CheckState, Decision } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import { count, escapeForTerminal, shorten } from '../protocol/text';
import { workStateOf } from './holds';
import type { EventContext, Inspection } from './inspection';
import type { Hold } from './session';

export interface Enforcement {
  /** For the agent, where it is sent back. */
  blockReasons: string[];
  userMessages: string[];
}

const SHOWN_OUTPUT = 300;

/** Whether the goal or its evidence has changed, and by this conversation's hand. */
export async function isWorkedOn(
  { session, authorship }: EventContext,
  { root, workspace }: Inspection,
  topic: GoalFolder,
  hold: Hold,
  goal: Goal,
): Promise<boolean> {
  if (session.isPending || hold.sentBackOn !== '') return true;
  if (!authorship.mayHaveWritten) return false;

  const workState = await workStateOf(topic, goal);
  if (workState === '') return true;
  if (workState === hold.mark) return false;

  const code = (await evidenceFor(topic, goal).observe()).files('code');
  const findings =
    findingsIn(topic)
      ?.files()
      .map(({ path }) => path) ?? [];
  const paths = [
    topic.paths.goal,
    topic.paths.log,
    ...findings,
    ...[...(code?.keys() ?? [])].map((path) => join(root, path)),
  ];
  const hasEditedCode = code !== undefined && authorship.hasEditedIn(workTreeOf(workspace, root) ?? root);
  return hasEditedCode || authorship.hasChangedAny(root, paths);
}

/** The version that was held, unless the current one asks no less. */
function goalToDecide(topic: GoalFolder, held: Goal): Goal {
  const current = contentOf(topic, topic.lineage.current ?? '');
  return current &&
    kindOf(topic, held).needsPerson &&
    !checkChangesOf(held, current).some(({ eased }) => eased)
    ? current
    : held;
}

/** It goes through `prove`, so that a receipt is written exactly where that would write one. */
async function decideAndProve(
  topic: GoalFolder,
  goal: Goal,
  hold: Hold,
  signal: AbortSignal,
): Promise<{ decision: Decision; receiptMessages: string[] }> {
  const { workspace, folder, name } = topic;
  const request = { reuse: true, onlyAllowed: hold.commands ?? undefined };
  const checkRun = await runChecks(topic, goal, request, { signal });
  const decision = decideRun(checkRun, { stored: true });
  if (decision.verdict !== 'met') return { decision, receiptMessages: [] };

  try {
    const proved = await run(
      workspace,
      'prove',
      { topic: folder, expected: goal.id, onlyNews: true, ...request },
      { signal },
    );
    const isWritten = proved.changes.some(({ path }) => path === proved.result.receipt);
    return { decision, receiptMessages: isWritten ? [proved.summary] : [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { decision, receiptMessages: [`${name} is met, but has no receipt. ${error.message}`] };
  }
}

/** Consent, a task's judgement and a run that gave no result are all for the person. */
function canAgentGoOn({ needsPerson }: GoalKind, { checks }: Decision): boolean {
  return checks.some(
    ({ kind, status }) => status === 'unmet' || (kind === 'judged' && status === 'unknown' && !needsPerson),
  );
}

function openCheckInWords(topic: GoalFolder, goal: Goal, hold: Hold, check: CheckState): string {
  const { id, status, note, assertion, command, output = '' } = check;
  const lacksConsent =
    command !== undefined && !(hold.commands ?? allowedCommands(topic, goal)).includes(command);
  const parts = [
    `${topic.name} ${goal.id}, ${id} (${status}, ${note}): ${assertion}`,
    lacksConsent && 'Its command is not allowed; that is for the person, with `goalpost allow`.',
    output.trim().slice(-SHOWN_OUTPUT),
  ];
  return parts.filter(Boolean).join(' ');
}

function openWorkOf(topic: GoalFolder, goal: Goal, hold: Hold, decision: Decision): string[] {
  const open = decision.checks.filter(({ status, tests }) => status !== 'met' && !tests);
  return [
    ...openWorkLines(kindOf(topic, goal).report(topic, goal, decision)),
    ...open.map((check) => openCheckInWords(topic, goal, hold, check)),
  ];
}

/** `why` says why the agent was let stop. */
function reportOf(topic: GoalFolder, goal: Goal, hold: Hold, decision: Decision, why: string): string[] {
  const lacksConsent = commandsOf(goal).some((command) => hold.commands?.includes(command) === false);
  // The person who started it is waiting for its screen.
  if (hold.isActive) {
    const report = kindOf(topic, goal).report(topic, goal, decision);
    const screen = reportLines(report, { mostLines: 12 }).filter(Boolean).map(escapeForTerminal);
    const consent = lacksConsent
      ? [`${topic.name}: a command is not allowed. Read it, and run \`goalpost allow\`.`]
      : [];
    return [...(why ? [`${why}: ${topic.name}.`] : []), screen.join('\n'), ...consent];
  }
  const disputes = openDisputes(topic).map(
    (dispute) => `${topic.name} is disputed: ${disputeInWords(dispute)}`,
  );
  return [...disputes, ...openWorkOf(topic, goal, hold, decision).map((line) => `${why}: ${line}`)].map(
    escapeForTerminal,
  );
}

function reasonToLetStop(
  topic: GoalFolder,
  goal: Goal,
  hold: Hold,
  decision: Decision,
  workState: string,
): string | undefined {
  if (openDisputes(topic).length > 0) return 'A dispute needs your answer';
  if (!canAgentGoOn(kindOf(topic, goal), decision)) return 'Only you can go on';
  if (hold.rounds >= hold.maxRounds) return `Still open after ${count(hold.maxRounds, 'round')}`;
  return workState === hold.sentBackOn
    ? 'Still open, and the agent has changed nothing since it was sent back'
    : undefined;
}

export async function enforceChecks(
  { authorship }: EventContext,
  topic: GoalFolder,
  hold: Hold,
  held: Goal,
  signal: AbortSignal,
): Promise<Enforcement> {
  const goal = goalToDecide(topic, held);
  const { decision, receiptMessages } = await decideAndProve(topic, goal, hold, signal);
  if (decision.verdict === 'met') {
    return {
      blockReasons: [],
      userMessages: [...reportOf(topic, goal, hold, decision, ''), ...receiptMessages],
    };
  }

  // Where the evidence cannot be told, any tool that may have written counts as a change.
  const workState = (await workStateOf(topic, goal)) || `${authorship.writingTools} tools`;
  const why = signal.aborted
    ? 'The checks outlasted the time that a hook may take'
    : reasonToLetStop(topic, goal, hold, decision, workState);
  if (why !== undefined) {
    return { blockReasons: [], userMessages: reportOf(topic, goal, hold, decision, why) };
  }

  hold.rounds++;
  hold.sentBackOn = workState;
  const statement = `${topic.name} is not met: ${shorten(statementOf(goal), 400)}`;
  return { blockReasons: [statement, ...openWorkOf(topic, goal, hold, decision)], userMessages: [] };
}
