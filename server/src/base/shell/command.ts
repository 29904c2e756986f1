// A command check: a line for bash, and the exit code or the number that it must give.
import { undecided, type CheckResult, type CheckState } from '../../protocol/proof';
import type { Ending, ShellResult } from '../host/host';
import { hasCurlyQuotes } from './curly-quotes';
import {
  holds,
  implies,
  printedNumber,
  progressInWords,
  splitExpectation,
  type Expectation,
} from './expectation';
import { hiddenFailures, type HiddenFailure } from './pipelines';

export interface CommandMethod {
  kind: 'command';
  command: string;
  expectation: Expectation;
}

const NOT_FOUND = 127;

/** Backticks where a program's name belongs. Bash would run what is inside, and then run its output. */
const OUTPUT_AS_PROGRAM = /(?:^|[;&|(\n])\s*`/;

export function runsItsOutput({ command }: CommandMethod): boolean {
  return OUTPUT_AS_PROGRAM.test(command.replace(/'[^']*'|\\./g, ''));
}

/** Why a command is never run, if that is so. */
export function reasonNotToRun(method: CommandMethod): string | undefined {
  if (hasCurlyQuotes(method.command)) return 'not run: a shell would read its curly quotes as part of a word';

  return runsItsOutput(method) ? "not run: its backticks would run a command's output" : undefined;
}

function endingInWords(ending: Exclude<Ending, { how: 'exited' }>, seconds: number): string {
  switch (ending.how) {
    case 'killed':
      return 'ended by a signal';
    case 'timed out':
      return `timed out after ${seconds} s`;
    case 'cancelled':
      return 'cancelled';
    case 'not started':
      return `not started: ${ending.cause}`;
  }
}

function hiddenFailureInWords({ program = 'a program', code, wasCutShort }: HiddenFailure): string {
  return wasCutShort ? `${program} was cut short by head` : `${program} exited ${code} before the pipe`;
}

function compare(
  expectation: Expectation,
  observed: number,
  note = progressInWords(expectation, observed),
): CheckResult {
  return { status: holds(expectation, observed) ? 'met' : 'unmet', observed, note };
}

/** A failure that a pipe hid counts as the line's own exit code, unless the line has failed the check anyway. */
function decideByExitCode(expectation: Expectation, code: number, [failure]: HiddenFailure[]): CheckResult {
  if (!failure || !holds(expectation, code)) return compare(expectation, code);
  if (failure.wasCutShort) return undecided(hiddenFailureInWords(failure));
  return compare(expectation, failure.code, hiddenFailureInWords(failure));
}

/** A number that was counted from the output of a failed program says nothing either way. */
function decideByNumber(expectation: Expectation, printed: string, failures: HiddenFailure[]): CheckResult {
  const number = printedNumber(printed);
  const failure = failures.find(({ wasCutShort }) => !wasCutShort);
  if (failure) return undecided(`${hiddenFailureInWords(failure)}, so what was printed does not count`);
  return number === undefined ? undecided('its last line is not a number') : compare(expectation, number);
}

/** `seconds` is the time that it was allowed. */
export function decideCommand(
  { command, expectation }: CommandMethod,
  { ending, pipelines, printed }: ShellResult,
  seconds: number,
): CheckResult {
  if (ending.how !== 'exited') return undecided(endingInWords(ending, seconds));

  const expectsNotFound = expectation.of === 'exits' && expectation.value === NOT_FOUND;
  const lacksProgram = [ending.code, ...pipelines.flat()].includes(NOT_FOUND);
  if (lacksProgram && !expectsNotFound) return undecided('a program that it needs is missing');

  const failures = hiddenFailures(command, pipelines);
  return expectation.of === 'exits'
    ? decideByExitCode(expectation, ending.code, failures)
    : decideByNumber(expectation, printed, failures);
}

export function isCommandAsStrict(now: CommandMethod, was: CommandMethod): boolean {
  return now.command === was.command && implies(now.expectation, was.expectation, false);
}

/** Whether a receipt's status is what its observed number gives. */
export function commandFollowsFromEvidence({ verify, status, observed }: CheckState): boolean {
  const expectation = splitExpectation(verify)?.expectation;
  return (
    expectation !== undefined && observed !== null && holds(expectation, observed) === (status === 'met')
  );
}
