// How a version's checks stand, and so its verdict. Nothing here runs a command or waits for git.
import { reasonNotToRun } from '../checks/command';
import { decideCount } from '../checks/counted';
import { decideJudged } from '../checks/judged';
import { undecided, type CheckResult } from '../checks/result';
import { methodIn, type Method } from '../checks/verify';
import { currencyOf, type Evidence } from '../evidence/evidence';
import { checksOf, type Check, type Goal } from '../goal/goal';
import { eventsUpTo } from '../goal/log-events';
import { verdictOf, type CheckState, type Decision } from '../protocol/proof';
import type { Topic } from '../research/topic';
import { evidenceFor, selectionFor } from './evidence-for';
import type { Receipt } from './receipt';
import { latestIntactReceipt } from './receipts';
import { storedRuns, type CommandRun } from './results';

export interface DecideOptions {
  /** What a command check gave, by its `verify`. */
  resultOf: (verify: string) => CheckResult;
  /** Decide it as the version that it was, and not as a draft that would return to it. */
  past?: boolean | undefined;
}

export function decide(topic: Topic, goal: Goal, { resultOf, past = false }: DecideOptions): Decision {
  const selection = selectionFor(topic, goal, past);
  const events = eventsUpTo(topic, past ? goal.id : '');

  const resultFor = (check: Check, method: Method): CheckResult => {
    if (method.kind === 'counted') return decideCount(topic, goal, selection, method);
    if (method.kind === 'judged') return decideJudged(topic, selection, events, check);
    const reason = reasonNotToRun(method);
    return reason === undefined ? resultOf(check.verify) : undecided(reason);
  };
  const checks = checksOf(goal).map((check): CheckState => {
    const { id, assertion, verify } = check;
    const method = methodIn(topic, verify);
    return {
      id,
      kind: method.kind,
      ...resultFor(check, method),
      assertion,
      verify,
      ...(method.kind === 'command' && { command: method.command }),
    };
  });
  return { version: goal.id, verdict: verdictOf(checks), checks };
}

/** The newest run on the evidence as it is now. Any other is unknown, and says what it once gave. */
export function currentResult(evidence: Evidence, runs: readonly CommandRun[]): CheckResult {
  const counting = runs.findLast(({ fingerprint }) => currencyOf(evidence, fingerprint).current);
  if (counting) return { ...counting.result, current: true };

  const last = runs.at(-1);
  if (!last) return undecided('not run');

  const { current, reason = '' } = { reason: undefined, ...currencyOf(evidence, last.fingerprint) };
  const { status, note, output } = last.result;
  return { ...undecided(status === 'unknown' ? note : `${note}, but ${reason}`), output, current };
}

/** A receipt's word on a command, unless the line is read as another command today. */
function provedRun(
  topic: Topic,
  evidence: Evidence,
  receipt: Receipt,
  verify: string,
): CommandRun | undefined {
  const method = methodIn(topic, verify);
  const check = receipt.checks.find((each) => each.verify === verify && each.status !== 'unknown');
  if (!check || method.kind !== 'command' || check.command !== method.command) return undefined;

  const { status, observed, output } = check;
  const note = `${check.note} when proved on ${receipt.at.slice(0, 10)}`;
  return {
    result: { status, observed, note, output },
    fingerprint: evidence.fingerprintIn(receipt),
    at: receipt.at,
  };
}

/** In order of time. A receipt that only repeats a stored run is left out, since the run has the output too. */
function withProvedRun(stored: readonly CommandRun[], proved: CommandRun | undefined): readonly CommandRun[] {
  const isRepeat = ({ fingerprint, result }: CommandRun): boolean =>
    fingerprint.value === proved?.fingerprint.value && result.status === proved?.result.status;
  if (!proved || stored.some(isRepeat)) return stored;

  const later = stored.findIndex(({ at }) => at >= proved.at);
  return stored.toSpliced(later < 0 ? stored.length : later, 0, proved);
}

/** A version's checks, with each command as it was last run here, or proved anywhere, on today's evidence. */
export function lastKnown(topic: Topic, goal: Goal, past = false): Decision {
  const receipt = latestIntactReceipt(topic, goal.id);
  const resultOf = (verify: string): CheckResult => {
    const evidence = evidenceFor(topic, goal, past);
    const proved = receipt && provedRun(topic, evidence, receipt, verify);
    return currentResult(evidence, withProvedRun(storedRuns(topic, goal, verify), proved));
  };
  return decide(topic, goal, { past, resultOf });
}
