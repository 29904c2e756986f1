// Decides a goal at a stop. The guard runs the checks itself, and believes no result that an agent's shell gave.
import { run } from '../engine/run';
import type { Goal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { isAllowedOnlyInSandbox } from '../goal/proof/consent';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { type CheckRun, decideRun, runChecks } from '../goal/proof/run-checks';
import { onCurrentEvidence } from '../goal/proof/verdict';
import { type Decision, isRun, verdictOf } from '../protocol/proof';
import { Refusal } from '../protocol/refusal';
import type { Hold } from './session';

export interface StopDecision {
  decision: Decision;
  /** The same, but a check that failed is unmet, though the code changed while it ran. */
  seen: Decision;
  /** What the agent can do about a check that gave no result, if there is one. */
  wayToResult?: string | undefined;
  /** Why some tick was not taken up. */
  tickWarnings?: string[] | undefined;
  userMessages: string[];
}

const NO_RESULT =
  'A check gave no result. If your work is the cause, fix that; if it writes files, have git ignore them. Otherwise say so, and stop.';
const PROVE_IT =
  'This task began in your sandbox, so its tests run only there. Run `goalpost prove`, and fix what it shows.';

function withFailuresSeen(decision: Decision, { discarded }: CheckRun): Decision {
  const checks = decision.checks.map((check) => {
    const result = discarded.get(check.verify);
    return result?.status === 'unmet' ? { ...check, ...result } : check;
  });
  return { ...decision, checks, verdict: verdictOf(checks) };
}

/** To run its commands here would be a way out of the sandbox, so its receipt has to do, and the person is told. */
async function decideByReceipt({ workspace, folder, name }: GoalFolder, goal: Goal): Promise<StopDecision> {
  const decision = onCurrentEvidence(await loadTopicWithEvidence(workspace, folder), goal);
  const lacksRun = decision.checks.some((check) => isRun(check) && check.current !== true);
  const caveat = `${name} began in the agent's sandbox, so the guard has run nothing, and this is the agent's own result.`;
  return { decision, seen: decision, wayToResult: lacksRun ? PROVE_IT : undefined, userMessages: [caveat] };
}

/** It goes through `prove`, so that a receipt is written exactly where that would write one. */
async function prove(
  { workspace, folder, name }: GoalFolder,
  goal: Goal,
  request: object,
  signal: AbortSignal,
): Promise<{ receiptMessage?: string | undefined; tickWarnings?: string[] }> {
  try {
    const args = { topic: folder, expected: goal.id, onlyNews: true, ...request };
    const { changes, result, summary } = await run(workspace, 'prove', args, { signal });
    const isWritten = changes.some(({ path }) => path === result.receipt);
    return { receiptMessage: isWritten ? summary : undefined, tickWarnings: result.open_ticks };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { receiptMessage: `${name} is met, but has no receipt. ${error.message}` };
  }
}

export async function decideAtStop(
  topic: GoalFolder,
  goal: Goal,
  hold: Hold,
  signal: AbortSignal,
): Promise<StopDecision> {
  if (isAllowedOnlyInSandbox(topic, goal)) return decideByReceipt(topic, goal);

  const request = { reuse: true, onlyAllowed: hold.commands ?? undefined };
  let checkRun = await runChecks(topic, goal, request, { signal });
  // Someone may have saved a file meanwhile.
  if ([...checkRun.discarded.values()].some(({ status }) => status === 'met')) {
    checkRun = await runChecks(checkRun.topic, goal, request, { signal });
  }

  // It takes up the ticks of a plan too.
  const { verdict, checks } = decideRun(checkRun, { stored: true });
  const isWorthProving = verdict === 'met' || checks.some(({ tests }) => tests?.claims);
  const proved = isWorthProving ? await prove(topic, goal, request, signal) : undefined;
  const latest = { ...checkRun, topic: await loadTopicWithEvidence(topic.workspace, topic.folder) };

  const decision = decideRun(latest, { stored: true });
  const seen = withFailuresSeen(decision, checkRun);
  const lacksResult = seen.checks.some(
    ({ status, verify, tests }) => status === 'unknown' && !tests && checkRun.runs.has(verify),
  );
  return {
    decision,
    seen,
    wayToResult: lacksResult ? NO_RESULT : undefined,
    userMessages: decision.verdict === 'met' ? [proved?.receiptMessage ?? []].flat() : [],
    tickWarnings: proved?.tickWarnings,
  };
}
