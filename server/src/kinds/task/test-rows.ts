// A task's tests as the rows of its report.
import { join } from 'node:path';
import { testKeyOf } from '../../change/test-results';
import { onlyIf, rowsOf, type Group, type Link, type Row } from '../../protocol/report';
import type { TaskReview } from '../../protocol/task-review';
import {
  lacksProgress,
  testIdOf,
  testInWords,
  type ChangedTest,
  type TestGroup,
  type TestOutcome,
  type TestsResult,
} from '../../protocol/tests';
import { count, listed } from '../../protocol/text';

/** A page lists no more than these, and counts the rest. */
const MOST_ROWS = 200;

export const WHOLE_COMMAND = 'gives no result for each test, so the whole command counts as one';

/** `top` is the work tree that tests are named from. */
function linkToTest(top: string, test: TestOutcome): Link {
  return {
    text: testInWords(test),
    path: test.file === '' ? undefined : join(top, test.file),
    line: test.line,
  };
}

/** `words` says what each did. Without it, each has its own reason. */
export function testGroup(
  label: string,
  top: string,
  tests: readonly TestOutcome[],
  total = tests.length,
  words?: string,
): Group {
  const rows = tests.slice(0, MOST_ROWS).map((test) => {
    const reason = test.message ? `: ${test.message}` : '';
    return { link: linkToTest(top, test), text: words === undefined ? reason : ` ${words}` };
  });
  return { label, rows, total, fit: 'shortened' };
}

function rowOfEdit(top: string, tests: [ChangedTest, ...ChangedTest[]]): Row {
  const [first] = tests;
  const { was = [], now = [], changed_in: file, message, passing } = first;
  const diff = { was, now };
  if (tests.length > 1) {
    const text = `One edit to ${file} changes ${tests.length} tests, which do not pass as they were written`;
    return { text, details: [listed(tests.map(testInWords), 10)], diff };
  }

  const place = file && file !== first.file ? ` after a change to ${file},` : '';
  const fate = passing > 0 ? 'passes as it is now' : 'is gone or skipped now';
  const text = `${place} ${fate}, and as it was written does not pass${message ? `: ${message}` : ''}`;
  return { link: linkToTest(top, first), text, diff };
}

/** One row for each edit, however many tests it changes. `shown` is the fingerprint of the code that they are on. */
export function changedTestRows(top: string, changed: readonly ChangedTest[], shown?: string): Row[] {
  const byEdit = new Map<string, [ChangedTest, ...ChangedTest[]]>();
  for (const test of changed) {
    const { was = [], now = [], changed_in: file } = test;
    const edit = was.length + now.length > 0 ? JSON.stringify([file, was, now]) : testKeyOf(test);
    const others = byEdit.get(edit);
    byEdit.set(edit, others ? [...others, test] : [test]);
  }

  return [...byEdit.values()].map((tests) => {
    const given = { tests: tests.map(testIdOf), file: tests[0].changed_in || tests[0].file, shown };
    const actions = [
      ...onlyIf(given.file, { title: 'Compare', command: 'compareTest', given }),
      { title: 'Accept', command: 'acceptTest', given, isPrimary: true },
      ...onlyIf(given.file, { title: 'Put Back', command: 'putBackTest', given }),
    ];
    return { ...rowOfEdit(top, tests), actions };
  });
}

export function resultGroups(top: string, { failing }: TaskReview, tests: TestsResult): Group[] {
  const { counts } = tests;
  const failingGroup = (label: string, name: 'open' | 'broken'): Group => ({
    ...testGroup(label, top, failing[name], failing[name].length + counts[name] - tests[name].length),
    isOpenWork: true,
  });
  const advice = 'no test fails on the starting code and passes now. Add one that shows the change';

  return [
    failingGroup('Open', 'open'),
    failingGroup('Broken', 'broken'),
    { label: 'Nothing fixed', rows: rowsOf([lacksProgress(tests) && advice]), isOpenWork: true },
    testGroup('Fixed', top, tests.fixed, counts.fixed, 'fails on the starting code, and passes now'),
    testGroup(
      'Dropped',
      top,
      tests.dropped,
      counts.dropped,
      'no longer runs, but as it was written still passes',
    ),
    testGroup('Flaky', top, tests.flaky, counts.flaky, 'gave two results on the same code'),
  ];
}

export function suiteRow(review: TaskReview, { counts, whole_command: isWholeCommand }: TestsResult): Row {
  const { command, run_in: folder, known_failures: known, changed_settings: settings, checks } = review;
  const amount = (group: TestGroup): string => `${counts[group] || 'none'} ${group}`;
  const ran = `${command}${folder === '.' ? '' : ` in ${folder}`}`;
  const parts = [
    isWholeCommand
      ? `${ran} ${WHOLE_COMMAND}`
      : `${ran}: ${review.passed_at_start} → ${counts.passing} passing`,
    `${amount('dropped')}, ${amount('flaky')}${known > 0 ? `, ${count(known, 'known failure')}` : ''}`,
    settings.length === 0 && 'runner settings untouched',
  ];
  return { text: parts.filter(Boolean).join('; '), output: checks[0]?.output };
}
