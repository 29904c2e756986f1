// A check has no spare key, so its kind comes from how `verify` is written. This reads that, and hands each
// question about a check to its kind's own file.
import { withoutCodeSpan } from '../../base/shell/code-span';
import { commandFollowsFromEvidence, type CommandMethod, isCommandAsStrict } from '../../base/shell/command';
import { splitExpectation } from '../../base/shell/expectation';
import { type CheckState, type CheckText, isRun, statusOfSteps, statusOfTests } from '../../protocol/proof';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { checksOf } from '../kind';
import { type CountedMethod, countFollowsFromEvidence, isCountAsStrict, parseCount } from './counted';
import { isJudgedAsStrict, judgementFollowsFromEvidence } from './judged';

export interface TestsMethod {
  kind: 'tests';
  command: string;
}

export type Method = { kind: 'judged' } | { kind: 'steps' } | CommandMethod | CountedMethod | TestsMethod;

/** The harness's authors write these where a line is only a sketch. */
const PLACEHOLDER = /<[A-Za-z](?:[\w .-]*\w)?>|…/;
/** A shell's prompt says that the line is a command as it stands. */
const PROMPT = /^\$\s+/;

export function placeholderIn(text: string): string | undefined {
  return PROMPT.test(text) ? undefined : PLACEHOLDER.exec(text)?.[0];
}

function parseTests(verify: string): TestsMethod | undefined {
  const command = /^pinned tests [0-9a-f]{12}: (.*)$/s.exec(verify)?.[1];
  return command === undefined ? undefined : { kind: 'tests', command };
}

export function methodOf(verify: string): Method {
  const tests = parseTests(verify);
  if (tests) return tests;
  if (/^planned steps [0-9a-f]{12}$/.test(verify)) return { kind: 'steps' };

  const parts = splitExpectation(verify);
  if (!parts || placeholderIn(verify.trim())) return { kind: 'judged' };

  const command = withoutCodeSpan(parts.before.replace(PROMPT, '')).replace(PROMPT, '');
  return (
    parseCount(command, parts.expectation) ?? { kind: 'command', command, expectation: parts.expectation }
  );
}

/** Most keystrokes change no `verify`, so each is read once. */
export function methodIn(goalFolder: GoalFolder | undefined, verify: string): Method {
  return goalFolder ? goalFolder.derive(`method ${verify}`, () => methodOf(verify)) : methodOf(verify);
}

export function runsCommand(method: Method): method is CommandMethod | TestsMethod {
  return isRun(method);
}

/** Each once, in the goal's order. */
export function commandsOf(goal: Goal): string[] {
  const methods = checksOf(goal).map(({ verify }) => methodOf(verify));
  return [...new Set(methods.flatMap((method) => (runsCommand(method) ? [method.command] : [])))];
}

/** Whether whatever meets `now` is sure to meet `was`. */
export function isAsStrict(now: CheckText, was: CheckText): boolean {
  const strict = methodOf(now.verify);
  const loose = methodOf(was.verify);
  if (strict.kind === 'command' && loose.kind === 'command') return isCommandAsStrict(strict, loose);
  if (strict.kind === 'counted' && loose.kind === 'counted') return isCountAsStrict(strict, loose);
  return isJudgedAsStrict(now, was);
}

function testsFollowFromEvidence({ status, tests }: CheckState): boolean {
  return tests !== undefined && statusOfTests(tests) === status;
}

const FOLLOWS_FROM_EVIDENCE: Record<CheckState['kind'], (check: CheckState) => boolean> = {
  command: commandFollowsFromEvidence,
  counted: countFollowsFromEvidence,
  judged: judgementFollowsFromEvidence,
  tests: testsFollowFromEvidence,
  steps: ({ status, steps = [] }) => statusOfSteps(steps) === status,
};

/** For a receipt's check, by the kind that it was stored with, so that a later grammar cannot change its meaning. */
export function followsFromEvidence(check: CheckState): boolean {
  return check.status === 'unknown' || FOLLOWS_FROM_EVIDENCE[check.kind](check);
}
