// Holds an agent to one goal at a stop: who can go on, and what each is told.
import { openWorkLines, reportLines } from '../core/report-text';
import { commandsOf } from '../goal/checks/verify';
import { type Goal, statementOf } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { type GoalKind, kindOf } from '../goal/kind';
import { finishOf, openDisputes } from '../goal/life';
import { allowedCommands } from '../goal/proof/consent';
import { asksLess } from '../goal/proof/easing-history';
import { disputeInWords } from '../goal/reports/checks';
import { loadTopic } from '../goal/topics';
import { contentOf } from '../goal/versions';
import { type CheckState, type Decision, stepsIn } from '../protocol/proof';
import { count, escapeForTerminal, listed, shorten } from '../protocol/text';
import { reportChangedScripts } from './check-scripts';
import type { EventContext } from './context';
import { claimedStepsIn, workStateOf } from './holds';
import type { Hold } from './session';
import { decideAtStop, type StopDecision } from './stop-decision';

export interface SentBack {
  /** The honest way on. */
  advice: string;
  lines: string[];
}

export interface Enforcement {
  sentBack?: SentBack;
  userMessages: string[];
}

const SHOWN_OUTPUT = 300;

const FIX_IT =
  'Fix what is below. The goal holds as it was when this work began. If it is wrong, or you need an answer, run `goalpost dispute --reason TEXT` and stop.';

/** The version that was held, unless the current one asks no less. */
function goalToDecide(topic: GoalFolder, held: Goal): Goal {
  const current = contentOf(topic, topic.lineage.current ?? '');
  return current && kindOf(topic, held).needsPerson && !asksLess(topic, held, current) ? current : held;
}

/** Consent, a doubt and a task's judgement are all for the person. */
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
  const open = decision.checks.filter(({ status, tests, steps }) => status !== 'met' && !tests && !steps);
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
    const abandoned = finishOf(topic)?.agent
      ? [
          `${topic.name} was abandoned without you. The agent is held to it until you confirm that: goalpost finish ${topic.name} --abandon`,
        ]
      : [];
    const screen = reportLines(report, { mostLines: 12 }).filter(Boolean).map(escapeForTerminal);
    const consent = lacksConsent
      ? [`${topic.name}: a command is not allowed. Read it, and run \`goalpost allow\`.`]
      : [];
    return [...(why ? [`${why}: ${topic.name}.`] : []), screen.join('\n'), ...consent, ...abandoned];
  }
  const disputes = openDisputes(topic).map(
    (dispute) => `${topic.name} is disputed: ${disputeInWords(dispute)}`,
  );
  return [...disputes, ...openWorkOf(topic, goal, hold, decision).map((line) => `${why}: ${line}`)].map(
    escapeForTerminal,
  );
}

/** The steps that this turn has proved or claimed. A claim with no test does not do while a target fails, which may be its. */
function stepsAdvanced(topic: GoalFolder, hold: Hold, decision: Decision): string[] {
  const steps = stepsIn(decision) ?? [];
  const tests = decision.checks[0]?.tests;
  const isBroken =
    !tests || tests.counts.broken + tests.changed.length > 0 || steps.some(({ state }) => state === 'broken');
  if (isBroken) return [];

  const keys = [...claimedStepsIn(topic)].filter(([id]) => !hold.claims?.includes(id)).map(([, key]) => key);
  return steps
    .filter(
      ({ key, state }) =>
        keys.includes(key) && (state === 'proved' || (state === 'claimed' && tests.counts.open === 0)),
    )
    .map(({ key, state }) => `${key} is ${state}`);
}

function reasonToLetStop(
  topic: GoalFolder,
  goal: Goal,
  hold: Hold,
  { seen, wayToResult, tickWarnings = [] }: StopDecision,
  isUnchanged: boolean,
): string | undefined {
  if (openDisputes(topic).length > 0) return 'A dispute needs your answer';
  if (!wayToResult && !canAgentGoOn(kindOf(topic, goal), seen)) return 'Only you can go on';
  const advanced = wayToResult || tickWarnings.length > 0 ? [] : stepsAdvanced(topic, hold, seen);
  if (advanced.length > 0) return `${listed(advanced)}, and nothing is broken`;
  if (hold.rounds >= hold.maxRounds) return `Still open after ${count(hold.maxRounds, 'round')}`;
  return isUnchanged ? 'Still open, and the agent has changed nothing since it was sent back' : undefined;
}

export async function enforceChecks(
  { authorship }: EventContext,
  topic: GoalFolder,
  hold: Hold,
  held: Goal,
  signal: AbortSignal,
): Promise<Enforcement> {
  const goal = goalToDecide(topic, held);
  // Where the evidence cannot be told, any tool that may have written counts as a change.
  const takeWorkState = async (): Promise<string> =>
    (await workStateOf(await loadTopic(topic.workspace, topic.folder), goal)) ||
    `${authorship.writingTools} tools`;
  const isSameWork = (await takeWorkState()) === hold.sentBackOn;

  const decided = await decideAtStop(topic, goal, hold, signal);
  const { decision, seen, wayToResult } = decided;
  const letStop = async (why: string): Promise<Enforcement> => ({
    userMessages: [
      ...reportOf(topic, goal, hold, decision, why),
      ...(seen.verdict === decision.verdict ? [] : openWorkOf(topic, goal, hold, seen)),
      ...(await reportChangedScripts(authorship, topic, goal)),
      ...decided.userMessages,
    ],
  });
  if (decision.verdict === 'met') return letStop('');
  if (signal.aborted) return letStop('The checks outlasted the time that a hook may take');
  const isUnchanged = isSameWork && !(hold.sentBackAs === 'unknown' && seen.verdict === 'unmet');
  const why = reasonToLetStop(
    await loadTopic(topic.workspace, topic.folder),
    goal,
    hold,
    decided,
    isUnchanged,
  );
  if (why !== undefined) return letStop(why);

  hold.rounds++;
  hold.sentBackOn = await takeWorkState();
  hold.sentBackAs = seen.verdict;

  const statement = `${topic.name} is not met: ${shorten(statementOf(goal), 400)}`;
  const advice =
    (seen.verdict === 'unmet' ? undefined : wayToResult) ?? kindOf(topic, goal).advise?.(seen) ?? FIX_IT;
  return {
    sentBack: {
      advice,
      lines: [statement, ...(decided.tickWarnings ?? []), ...openWorkOf(topic, goal, hold, seen)],
    },
    userMessages: [],
  };
}
