// A task's review as labelled rows, with what needs a decision first.
import { STATUS_GLYPHS, type CheckState } from '../../protocol/proof';
import type { EasedVersion, TaskReview, TestFileChange } from '../../protocol/task-review';
import {
  testInWords,
  type ChangedTest,
  type Dispute,
  type TestGroup,
  type TestOutcome,
  type TestsResult,
} from '../../protocol/tests';
import { count, listed, quote, shorten } from '../../protocol/text';

export interface Row {
  label: string;
  text: string;
  /** Further lines below it. */
  details?: string[];
}

/** A person is asked to accept them all, so these get more room than any other list. */
const MOST_CHANGED = 10;

export function disputeInWords({ check, reason, by, agent }: Dispute): string {
  return `${check === null ? '' : `${check}: `}"${shorten(reason, 600)}" (${by}${agent ? ', an agent' : ''})`;
}

export function fileChangeInWords({ path, how }: TestFileChange): string {
  return `${path} (${how === 'extended' ? 'lines added' : how})`;
}

/** The first few, and a row that counts the rest. */
function firstRows<T>(
  label: string,
  entries: readonly T[],
  most: number,
  rowOf: (entry: T) => Omit<Row, 'label'>,
  total = entries.length,
): Row[] {
  const rows = entries.slice(0, most).map((entry) => ({ label, ...rowOf(entry) }));
  return total > rows.length ? [...rows, { label, text: `… and ${total - rows.length} more` }] : rows;
}

function withReason(test: TestOutcome): { text: string } {
  return { text: `${testInWords(test)}${test.message ? `: ${test.message}` : ''}` };
}

export function changedTestRow(test: ChangedTest): Omit<Row, 'label'> {
  const { was = [], now = [], changed_in: file, message } = test;
  const place = file && file !== test.file ? ` after a change to ${file},` : '';
  const fate = test.passing > 0 ? 'passes as it is now' : 'is gone or skipped now';
  return {
    text: `${testInWords(test)}${place} ${fate}, and as it was written does not pass${message ? `: ${message}` : ''}`,
    details: [...was.map((line) => `was: ${line}`), ...now.map((line) => `now: ${line}`)],
  };
}

function easedRow({ version, rationale, changed, by }: EasedVersion): Omit<Row, 'label'> {
  const who = { person: '', agent: ' by an agent', unknown: ', and the log does not say by whom' }[by];
  return {
    text: `in ${version}${who}: ${listed(
      changed.map((line) => shorten(line, 120)),
      2,
    )}${rationale === null ? '' : `; ${quote(rationale)}`}`,
  };
}

function checkRow({ id, status, note, assertion, judge }: CheckState): Row {
  const basis = judge ? [`basis: ${shorten(judge.basis, 200)}`] : [];
  return { label: 'Check', text: `${STATUS_GLYPHS[status]} ${id}: ${note}. ${assertion}`, details: basis };
}

function decisionRows(review: TaskReview, testFiles: readonly TestFileChange[], most: number): Row[] {
  const { tests, disputes, eased, draft_of: base } = review;
  const earlier = testFiles.filter(
    ({ how, before_task: isEarlier }) => isEarlier && (how === 'changed' || how === 'removed'),
  );
  return [
    ...firstRows('Changed test', tests?.changed ?? [], MOST_CHANGED, changedTestRow),
    ...firstRows('Disputed', disputes, MOST_CHANGED, (dispute) => ({ text: disputeInWords(dispute) })),
    ...(base === null
      ? []
      : [{ label: 'Edited', text: `goal.json has an edit of ${base} that is not minted` }]),
    ...firstRows('Eased', eased, MOST_CHANGED, easedRow),
    ...firstRows('Before it', earlier, most, ({ path, how }) => ({
      text: `${path} was ${how} before the task began, so its old tests are not held`,
    })),
  ];
}

function undecidedRows({ checks, targets, finished }: TaskReview, most: number): Row[] {
  return [
    { label: 'Tests', text: checks[0]?.note ?? '' },
    ...(finished ? [] : firstRows('Target', targets, most, withReason)),
  ];
}

function testRows({ failing, refactor }: TaskReview, tests: TestsResult, most: number): Row[] {
  const { counts } = tests;
  const failingRows = (label: string, group: 'open' | 'broken'): Row[] =>
    firstRows(
      label,
      failing[group],
      most,
      withReason,
      failing[group].length + counts[group] - tests[group].length,
    );
  const said = (words: string) => (test: TestOutcome) => ({ text: `${testInWords(test)} ${words}` });
  const lacksProgress = !refactor && counts.fixed + counts.open === 0;
  return [
    ...failingRows('Open', 'open'),
    ...failingRows('Broken', 'broken'),
    ...(lacksProgress
      ? [
          {
            label: 'Nothing fixed',
            text: 'no test fails on the starting code and passes now. Add one that shows the change',
          },
        ]
      : []),
    ...firstRows(
      'Fixed',
      tests.fixed,
      most,
      said('fails on the starting code, and passes now'),
      counts.fixed,
    ),
    ...firstRows(
      'Dropped',
      tests.dropped,
      most,
      said('no longer runs, but as it was written still passes'),
      counts.dropped,
    ),
    ...firstRows('Flaky', tests.flaky, most, said('gave two results on the same code'), counts.flaky),
  ];
}

export const WHOLE_COMMAND = 'gives no result for each test, so the whole command counts as one';

function suiteRow(review: TaskReview, { counts, whole_command: isWholeCommand }: TestsResult): Row {
  const { command, run_in: folder, known_failures: known, changed_settings: settings } = review;
  const amount = (group: TestGroup): string => `${counts[group] || 'none'} ${group}`;
  const ran = `${command}${folder === '.' ? '' : ` in ${folder}`}`;
  const parts = [
    isWholeCommand
      ? `${ran} ${WHOLE_COMMAND}`
      : `${ran}: ${review.passed_at_start} → ${counts.passing} passing`,
    `${amount('dropped')}, ${amount('flaky')}${known > 0 ? `, ${count(known, 'known failure')}` : ''}`,
    settings.length > 0 ? `runner settings changed: ${listed(settings, 3)}` : 'runner settings untouched',
  ];
  return { label: 'Suite', text: parts.join('; ') };
}

function goalRow({ versions, refactor, finished, draft_of: base }: TaskReview): Row {
  const parts = [
    versions > 1 && `changed ${count(versions - 1, 'time')} since it began`,
    versions <= 1 && base === null && 'unchanged since it began',
    refactor && 'a refactoring, so nothing need be fixed',
    finished && `finished as ${finished}`,
  ];
  return { label: 'Goal', text: parts.filter(Boolean).join('; ') || 'see `goalpost diff`' };
}

/** `most` is how many tests of each group are named. `testFiles` is against a merge base, where there is one. */
export function taskRows(
  review: TaskReview,
  testFiles: readonly TestFileChange[] | undefined,
  most: number,
): Row[] {
  const { tests, checks } = review;
  const files = testFiles?.map(fileChangeInWords) ?? tests?.changed_files ?? [];
  return [
    ...decisionRows(review, testFiles ?? [], most),
    ...(tests ? testRows(review, tests, most) : undecidedRows(review, most)),
    ...checks.slice(1).map(checkRow),
    ...(tests ? [suiteRow(review, tests)] : []),
    ...(files.length > 0 ? [{ label: 'Test files', text: listed(files, 4) }] : []),
    goalRow(review),
  ];
}

export function nextStepsOf({
  tests,
  disputes,
  eased,
  checks,
  draft_of: base,
  finished,
  is_current: isCurrent,
}: TaskReview): string[] {
  if (finished) return [];
  const toJudge = checks.find(({ kind, status }) => kind === 'judged' && status === 'unknown');
  const steps = [
    tests &&
      tests.changed.length > 0 &&
      'If the change is right, accept it with: goalpost accept --rationale "…"',
    eased.some(({ by }) => by !== 'person') &&
      'If you agree with how it was eased, confirm that with: goalpost accept --rationale "…"',
    disputes.length > 0 &&
      'Answer the dispute with goalpost accept, goalpost reshape, or goalpost dispute --dismiss',
    base !== null && 'Mint the edit with goalpost reshape --rationale "…", or undo it with goalpost restore',
    toJudge && `Judge it with: goalpost judge ${toJudge.id} --met --basis "…"`,
    !isCurrent && 'Decide it with: goalpost prove',
  ];
  return steps.filter((step) => typeof step === 'string');
}

/** What is left for whoever is working, a line each. */
export function openTestLines(review: TaskReview): string[] {
  const { tests } = review;
  if (!tests) return [];
  const rows = [
    ...testRows(review, tests, 5),
    ...firstRows('Changed test', tests.changed, 5, changedTestRow),
  ];
  const open = rows.filter(({ label }) => !['Fixed', 'Dropped', 'Flaky'].includes(label));
  return open.map(({ label, text }) => `${label}: ${text}`);
}
