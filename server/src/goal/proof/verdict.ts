// How a version's checks stand, and so its verdict. Nothing here runs a command or waits for git.
import { basename } from 'node:path';
import { type CommandMethod, reasonNotToRun } from '../../base/shell/command';
import { type CheckResult, type CheckState, type Decision, undecided, verdictOf } from '../../protocol/proof';
import { decideJudged } from '../checks/judged';
import { type Method, methodIn, runsCommand, type TestsMethod } from '../checks/verify';
import { currencyOf, type Evidence } from '../evidence/evidence';
import type { Check, Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { checksOf, evidenceFor, findingsIn, kindOf } from '../kind';
import { finishOf } from '../life';
import type { LogEvent } from '../log';
import type { Receipt } from './receipt';
import { latestIntactReceipt, receiptFault, receiptsOf } from './receipts';
import { type CommandRun, storedRuns } from './results';

export interface DecideOptions {
  /** What a command check gave, by its `verify`. */
  resultOf: (verify: string) => CheckResult;
  /** Decide it as the version that it was, and not as a draft that would return to it. */
  past?: boolean | undefined;
  /** Lines that are about to be added to the log. */
  pending?: readonly LogEvent[] | undefined;
}

/** Why a check's command is never run, whoever allows it. */
export function reasonNotToDecide(check: Check, method: CommandMethod | TestsMethod): string | undefined {
  if (method.kind === 'command') return reasonNotToRun(method);
  return check.path[0] === 'tests' ? undefined : 'only a task pins tests, and `goalpost start` begins one';
}

export function decide(
  topic: GoalFolder,
  goal: Goal,
  { resultOf, past = false, pending = [] }: DecideOptions,
): Decision {
  const checks: CheckState[] = [];
  const resultFor = (check: Check, method: Method): CheckResult => {
    if (method.kind === 'counted') {
      return findingsIn(topic)?.count(goal, past, method) ?? undecided('there are no findings here to count');
    }
    if (method.kind === 'judged') return decideJudged(topic, goal, past, check);

    if (method.kind === 'steps') {
      const steps = check.path[0] === 'plan' ? kindOf(topic, goal).steps : undefined;
      return steps?.decide(topic, goal, checks[0], pending) ?? undecided('only a task with a plan has steps');
    }
    const reason = reasonNotToDecide(check, method);
    return reason === undefined ? resultOf(check.verify) : undecided(reason);
  };
  for (const check of checksOf(goal)) {
    const { id, assertion, verify } = check;
    const method = methodIn(topic, verify);
    checks.push({
      id,
      kind: method.kind,
      ...resultFor(check, method),
      assertion,
      verify,
      ...(runsCommand(method) && { command: method.command }),
    });
  }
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

/** A run that a later claim has overtaken is as one on unknown code. */
export function withoutOutdated(topic: GoalFolder, goal: Goal, runs: readonly CommandRun[]): CommandRun[] {
  const { steps } = kindOf(topic, goal);
  return runs.map((run) => {
    const {
      result: { tests },
      fingerprint,
    } = run;
    const isOutdated = tests && steps?.isOutdated(topic, goal, tests, fingerprint.value);
    return isOutdated
      ? { ...run, fingerprint: { value: undefined, reason: "the steps' tests have changed since" } }
      : run;
  });
}

/** A receipt's word on a command, unless the line is read as another command today. */
function provedRun(
  topic: GoalFolder,
  evidence: Evidence,
  receipt: Receipt,
  verify: string,
): CommandRun | undefined {
  const method = methodIn(topic, verify);
  const check = receipt.checks.find((each) => each.verify === verify && each.status !== 'unknown');
  if (!check || !runsCommand(method) || check.command !== method.command) return undefined;

  const { status, observed, output, tests } = check;
  const note = `${check.note} when proved on ${receipt.at.slice(0, 10)}`;
  return {
    result: { status, observed, note, output, tests },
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
export function onCurrentEvidence(topic: GoalFolder, goal: Goal, past = false): Decision {
  const receipt = latestIntactReceipt(topic, goal.id);
  const resultOf = (verify: string): CheckResult => {
    const evidence = evidenceFor(topic, goal, past);
    const proved = receipt && provedRun(topic, evidence, receipt, verify);
    const runs = withProvedRun(storedRuns(topic, goal, verify), proved);
    return currentResult(evidence, withoutOutdated(topic, goal, runs));
  };
  return decide(topic, goal, { past, resultOf });
}

/** The same, but a finished task stands as it did when it ended. */
export function lastKnown(topic: GoalFolder, goal: Goal, past = false): Decision {
  const finish = finishOf(topic);
  if (finish?.version !== goal.id) return onCurrentEvidence(topic, goal, past);

  const receipt = receiptsOf(topic).find(({ path }) => basename(path) === finish.receipt);
  if (receipt?.version === goal.id && !receiptFault(topic, receipt)) {
    return { version: goal.id, verdict: receipt.verdict, checks: receipt.checks };
  }
  const note =
    finish.as === 'abandoned' ? 'abandoned' : 'the receipt that it was finished on is missing or damaged';
  return decide(topic, goal, { past, resultOf: () => undecided(note) });
}
