// What is said of checks and receipts. These shapes are JSON output too, so a field that goes needs a line in the changelog.
import { isDone, isDoneOrClaimed, type StepStatus } from './steps';
import { lacksProgress, TEST_GROUPS, type TestsResult } from './tests';

export type CheckStatus = 'met' | 'unmet' | 'unknown';

export function checkStatusOf(value: unknown): CheckStatus {
  return value === 'met' || value === 'unmet' ? value : 'unknown';
}

export interface CheckText {
  assertion: string;
  verify: string;
  /** Only in a change of the folder that its command runs in. */
  run_in?: string;
}

export interface Judge {
  by: string;
  agent: boolean;
  basis: string;
  at: string;
}

export interface CheckState extends CheckText {
  id: string;
  kind: 'counted' | 'command' | 'tests' | 'steps' | 'judged';
  status: CheckStatus;
  /** The count, the printed number or the exit code. */
  observed: number | null;
  /** How it stands, in a few words: "8 of 20", "not run". */
  note: string;
  /** The findings that count, or that a judgement rests on. */
  findings?: string[];
  command?: string;
  /** The end of what the command printed. */
  output?: string;
  judge?: Judge;
  /** For a task's tests, where they have been decided on today's code. */
  tests?: TestsResult | undefined;
  /** For a task's plan. */
  steps?: StepStatus[] | undefined;
  /** For a command that has been run: whether that was on today's evidence. Null where that cannot be known. */
  current?: boolean | null;
}

export interface Decision {
  version: string;
  verdict: CheckStatus;
  checks: CheckState[];
}

export interface CheckChange {
  id: string;
  before: CheckText | null;
  after: CheckText | null;
  eased: boolean;
}

/** A check that was eased while it was not met, and the version that eased it. */
export interface Easing {
  version: string;
  id: string;
  before: CheckText;
  after: CheckText | null;
  /** The log says that an agent did it. */
  agent?: true;
}

export interface Proof {
  verdict: CheckStatus;
  at: string;
  receipt: string;
  met: number;
  checks: number;
  /** How many of its findings have since changed, been archived or gone. Null while they are being read. */
  since: { changed: number; archived: number; missing: number } | null;
  /** Whether the evidence is still as it had it. Null where that cannot be known. */
  current: boolean | null;
  /** Its task is finished, and so cannot be out of date. */
  finished?: true;
}

/** Something must be run to decide it. */
export function isRun({ kind }: Pick<CheckState, 'kind'>): boolean {
  return kind === 'command' || kind === 'tests';
}

export function verdictOf(checks: readonly { status: CheckStatus }[]): CheckStatus {
  if (checks.some(({ status }) => status === 'unmet')) return 'unmet';
  return checks.length > 0 && checks.every(({ status }) => status === 'met') ? 'met' : 'unknown';
}

export const STATUS_GLYPHS: Record<CheckStatus, string> = { met: '✓', unmet: '✗', unknown: '?' };

/** Such as "met 9/9". */
export function verdictInWords(checks: readonly { status: CheckStatus }[]): string {
  return `${verdictOf(checks)} ${checks.filter(({ status }) => status === 'met').length}/${checks.length}`;
}

function outdatedInWords({ since, current, finished }: Proof): string | undefined {
  if (finished) return undefined;
  const moved = Object.entries(since ?? {}).filter(([, amount]) => amount > 0);
  if (moved.length > 0) {
    return `findings since: ${moved.map(([how, amount]) => `${amount} ${how}`).join(', ')}`;
  }
  if (current === null) return 'may be out of date';
  return current ? undefined : 'out of date';
}

export function proofInWords(proof: Proof): string {
  const { verdict, met, checks, at } = proof;
  const outdated = outdatedInWords(proof);
  return `${verdict} ${met}/${checks} on ${at.slice(0, 10)}${outdated ? ` (${outdated})` : ''}`;
}

export function checkInWords(text: CheckText | null): string {
  if (!text) return 'removed';
  const { assertion, verify, run_in: folder } = text;
  return [assertion, verify && `[${verify}]`, folder && `in ${folder}`].filter(Boolean).join(' ');
}

export function easingInWords({ id, before, after }: Omit<Easing, 'version'>): string {
  return `${id} was eased while not met: ${checkInWords(before)} → ${checkInWords(after)}`;
}

/** What deciding one check gives, whatever its kind. */
export type CheckResult = Pick<
  CheckState,
  'status' | 'observed' | 'note' | 'findings' | 'output' | 'judge' | 'current' | 'tests' | 'steps'
>;

export function undecided(note: string): CheckResult {
  return { status: 'unknown', observed: null, note };
}

export function statusOfTests({
  counts,
  refactor,
  doubt,
  lacks_change: lacksChange,
}: TestsResult): CheckStatus {
  if (counts.open + counts.broken > 0 || lacksChange) return 'unmet';
  if (doubt !== undefined) return 'unknown';
  return refactor || counts.fixed > 0 ? 'met' : 'unmet';
}

function countsInWords(tests: TestsResult): string {
  const { counts, whole_command: isWholeCommand } = tests;
  const groups = TEST_GROUPS.filter((group) => counts[group] > 0).map((group) => `${counts[group]} ${group}`);

  const suite = isWholeCommand ? 'the whole command counts as one test' : `${counts.passing} passing`;
  const lacking = [
    lacksProgress(tests) && 'nothing fixed',
    tests.lacks_change && 'nothing changed',
    tests.doubt,
  ];
  return [...lacking.filter((words) => typeof words === 'string'), ...groups, suite].join(', ');
}

export function decideTests(tests: TestsResult): CheckResult {
  return { status: statusOfTests(tests), observed: tests.counts.fixed, note: countsInWords(tests), tests };
}

/** What a run has just given. `seen` is what it showed, where that cannot count. */
export type RunResult = CheckResult & { seen?: CheckResult | undefined };

export function statusOfSteps(steps: readonly StepStatus[]): CheckStatus {
  const isKnownOpen = (step: StepStatus): boolean =>
    !isDoneOrClaimed(step) && !(step.state === 'broken' && step.current === false);
  if (steps.some(isKnownOpen)) return 'unmet';
  return steps.length > 0 && steps.every((step) => isDone(step) && step.current !== false)
    ? 'met'
    : 'unknown';
}

/** Undefined for a goal with no plan. */
export function stepsIn({ checks }: Pick<Decision, 'checks'>): StepStatus[] | undefined {
  return checks.find(({ steps }) => steps)?.steps;
}
