// Tests as the rows of a report, a task's or a review's.
import { join } from 'node:path';
import { type Action, type Group, type Link, onlyIf, type Row, rowsOf } from '../protocol/report';
import type { TaskReview } from '../protocol/task-review';
import {
  type ChangedTest,
  lacksProgress,
  type TestGroup,
  type TestId,
  testIdOf,
  testInWords,
  type TestOutcome,
  type TestsResult,
} from '../protocol/tests';
import { count, listed } from '../protocol/text';
import { isRunnerSetting } from './test-files';
import { keysCovering, testKeyOf } from './test-results';

/** A page lists no more than these, and counts the rest. */
const MOST_ROWS = 200;

export const WHOLE_COMMAND =
  'gives no result for each test, so the whole command counts as one. A JUnit report would give them: see --report';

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

/** `fate` says what became of one test, and `fates` of several. */
function rowOfEdit(top: string, tests: [ChangedTest, ...ChangedTest[]], fate: string, fates: string): Row {
  const [first] = tests;
  const { was = [], now = [], changed_in: file } = first;
  const diff = { was, now };
  if (tests.length > 1) {
    return {
      text: `One edit to ${file} changes ${tests.length} tests, ${fates}`,
      details: [listed(tests.map(testInWords), 10)],
      diff,
    };
  }
  const place = file && file !== first.file ? ` after a change to ${file},` : '';
  return { link: linkToTest(top, first), text: `${place} ${fate}`, diff };
}

/** One list for each edit, however many tests it changes. */
function groupByEdit(changed: readonly ChangedTest[]): [ChangedTest, ...ChangedTest[]][] {
  const byEdit = new Map<string, [ChangedTest, ...ChangedTest[]]>();
  for (const test of changed) {
    const { was = [], now = [], changed_in: file } = test;
    const edit = was.length + now.length > 0 ? JSON.stringify([file, was, now]) : testKeyOf(test);
    const others = byEdit.get(edit);
    byEdit.set(edit, others ? [...others, test] : [test]);
  }
  return [...byEdit.values()];
}

/** The buttons for one edit. `file` has its lines. */
export type EditActions = (edit: { tests: TestId[]; file: string }) => Action[];

function editOf(tests: [ChangedTest, ...ChangedTest[]]): Parameters<EditActions>[0] {
  return { tests: tests.map(testIdOf), file: tests[0].changed_in || tests[0].file };
}

/** One row for each edit. */
export function changedTestRows(
  top: string,
  changed: readonly ChangedTest[],
  actionsFor: EditActions = () => [],
): Row[] {
  return groupByEdit(changed).map((tests) => {
    const [{ message, passing }] = tests;
    const fate = `${passing > 0 ? 'passes as it is now' : 'is gone or skipped now'}, and as it was written does not pass`;
    const row = rowOfEdit(
      top,
      tests,
      message ? `${fate}: ${message}` : fate,
      'which do not pass as they were written',
    );
    return { ...row, actions: actionsFor(editOf(tests)) };
  });
}

/** Changes to old tests that need no decision, and that a reviewer should still read. */
export function editGroups(
  top: string,
  { accepted = [], edited = [] }: TestsResult,
  compare: (file: string) => Action,
): Group[] {
  const rowsFor = (list: readonly ChangedTest[], fate: (test: ChangedTest) => string, fates: string): Row[] =>
    groupByEdit(list).map((tests) => {
      const { file } = editOf(tests);
      return { ...rowOfEdit(top, tests, fate(tests[0]), fates), actions: onlyIf(file, compare(file)) };
    });
  const taken = ({ passing }: ChangedTest): string =>
    passing > 0 ? 'is taken as it is now' : 'is gone or skipped, and that is taken';
  const stillPasses = 'has new text, and as it was written still passes';
  return [
    { label: 'Accepted', rows: rowsFor(accepted, taken, 'which are taken as they are now') },
    {
      label: 'Edited test',
      rows: rowsFor(edited, () => stillPasses, 'which as they were written still pass'),
      fit: 'shortened',
    },
  ];
}

export function settingsGroup(tests: TestsResult | null | undefined): Group {
  const settings = tests?.changed_files.filter(isRunnerSetting) ?? [];
  return {
    label: 'Settings',
    rows: rowsOf([settings.length > 0 && `runner settings changed: ${listed(settings, 3)}`]),
  };
}

/** Those that are open or broken, and that none of `excused` stands for. */
export function failingApartFrom(
  tests: TestsResult | undefined,
  excused: readonly TestId[],
): TaskReview['failing'] {
  const keys = new Set(excused.map(testKeyOf));
  const isFailing = (test: TestId): boolean => !keysCovering(test).some((key) => keys.has(key));
  return { open: tests?.open.filter(isFailing) ?? [], broken: tests?.broken.filter(isFailing) ?? [] };
}

/** All that is left is a changed test or a doubt, and those are a person's to decide. */
export function needsOnlyPerson(tests: TestsResult): boolean {
  const { open, broken } = failingApartFrom(tests, tests.changed);
  return open.length + broken.length === 0 && (tests.changed.length > 0 || tests.doubt !== undefined);
}

/** `oldCode` is what the reader knows the code from before the change as. */
export function resultGroups(top: string, tests: TestsResult, oldCode: string): Group[] {
  const {
    counts,
    failing_before: failingBefore = [],
    done_elsewhere: doneElsewhere = [],
    unavailable = [],
  } = tests;
  const failing = failingApartFrom(tests, tests.changed);
  const failingGroup = (label: string, name: 'open' | 'broken'): Group => ({
    ...testGroup(label, top, failing[name], failing[name].length + counts[name] - tests[name].length),
    isOpenWork: true,
  });

  const noFix = tests.only_docs
    ? 'only documentation has changed, which no test shows. If that is the whole task, say so with `goalpost dispute --reason TEXT`, and a person accepts it'
    : 'no test fails on the starting code and passes now. A change to what the code does needs one. If none can show it, say so with `goalpost dispute --reason TEXT`';
  const noChange =
    tests.changes === 'tests' ? 'only tests differ from the base' : 'the source is as the base has it';
  const lacked = `this clone lacks ${listed(unavailable, 3)} as the task pinned it, so a change there was not checked`;
  return [
    failingGroup('Open', 'open'),
    failingGroup('Broken', 'broken'),
    { label: 'Nothing fixed', rows: rowsOf([lacksProgress(tests) && noFix]), isOpenWork: true },
    { label: 'No change', rows: rowsOf([tests.lacks_change && noChange]), isOpenWork: true },
    { label: 'Uncommitted', rows: rowsOf([unavailable.length > 0 && lacked]) },
    // A plan names each beside its step.
    testGroup(
      'Fixed',
      top,
      tests.claims ? [] : tests.fixed,
      counts.fixed,
      `fails on ${oldCode}, and passes now`,
    ),
    { label: 'Source', rows: rowsOf([tests.changed_source && listed(tests.changed_source, 10)]) },
    testGroup('Done already', top, doneElsewhere, undefined, 'was a target, and no longer fails on the base'),
    testGroup('Still failing', top, failingBefore, undefined, 'fails on the base too'),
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

export interface SuiteFacts {
  command: string;
  /** From the top of the repository. */
  run_in: string;
  passed_at_start?: number;
  known_failures?: number;
}

export function suiteInWords(facts: SuiteFacts, tests: TestsResult): string {
  const { command, run_in: folder, passed_at_start: before, known_failures: known = 0 } = facts;
  const { counts } = tests;
  const amount = (group: TestGroup): string => `${counts[group] || 'none'} ${group}`;
  const ran = `${command}${folder === '.' ? '' : ` in ${folder}`}`;
  const parts = [
    tests.whole_command
      ? `${ran} ${WHOLE_COMMAND}`
      : `${ran}: ${before === undefined ? '' : `${before} → `}${counts.passing} passing`,
    !tests.whole_command &&
      `${amount('dropped')}, ${amount('flaky')}${known > 0 ? `, ${count(known, 'known failure')}` : ''}`,
    !tests.changed_files.some(isRunnerSetting) && 'runner settings untouched',
  ];
  return parts.filter(Boolean).join('; ');
}
