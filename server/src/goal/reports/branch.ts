// A branch's report: a task's screen, with no goal.
import { relative } from 'node:path';
import type { BranchSuite } from '../../change/branch';
import { isRunnerSetting } from '../../change/test-files';
import { testKeyOf } from '../../change/test-results';
import {
  changedTestRows,
  editGroups,
  needsOnlyPerson,
  resultGroups,
  settingsGroup,
  suiteInWords,
} from '../../change/test-rows';
import { type Action, type Group, onlyIf, type Report, rowsOf } from '../../protocol/report';
import { type Headline, HEADLINE_STATUSES, type TaskReview } from '../../protocol/task-review';
import type { TestsResult } from '../../protocol/tests';
import type { BranchReview } from '../review/branch-review';
import { fileChangeInWords } from './checks';

function headlineOf({ result }: BranchReview): Headline {
  if (result?.tests && needsOnlyPerson(result.tests)) return 'NEEDS YOU';
  return ({ met: 'MET', unmet: 'NOT MET', unknown: 'UNKNOWN' } as const)[result?.status ?? 'unknown'];
}

function whyUndecided({ suite, result }: BranchReview): string {
  if (!suite) {
    return 'no test command was found, so no test was run. Give one with --test, or as tests.command in goalpost.config.json';
  }
  return result?.note ?? `${suite.command} has not been run on this code`;
}

function stepsOf({ suite, result }: BranchReview): string[] {
  if (!result) return suite ? ['Run the tests with: goalpost review --run'] : [];
  const { changed = [], doubt } = result.tests ?? {};
  return changed.length > 0 || doubt !== undefined
    ? ['If the change is right, a person approves it with: goalpost review --run --approve']
    : [];
}

export function branchReport(review: BranchReview): Report {
  const { branch, suite, result, testFiles } = review;
  const { top, target, commit } = branch;
  const tests = result?.tests;
  const headline = headlineOf(review);
  const compare = (file: string): Action => ({
    title: 'Compare',
    command: 'compareWithBase',
    given: { file, version: commit },
  });

  const decided = (found: TestsResult, { command, folder }: BranchSuite): Group[] => [
    settingsGroup(found),
    {
      label: 'Changed test',
      rows: changedTestRows(top, found.changed, ({ file }) => onlyIf(file, compare(file))),
      fit: 'shortened',
      isDecision: true,
    },
    { label: 'In doubt', rows: rowsOf([found.doubt]), isDecision: true },
    ...editGroups(top, found, compare),
    ...resultGroups(top, found, 'the base'),
    {
      label: 'Suite',
      rows: [
        {
          text: suiteInWords({ command, run_in: relative(top, folder) || '.' }, found),
          output: result?.output,
        },
      ],
    },
  ];
  const notDecided = { label: 'Tests', rows: [{ text: whyUndecided(review), output: result?.output }] };
  const files = testFiles.map((change) => ({
    text: fileChangeInWords(change),
    actions: [compare(change.path)],
  }));

  return {
    headline,
    status: HEADLINE_STATUSES[headline],
    title: `This change, against ${target}`,
    standing: { text: `base ${commit.slice(0, 12)}` },
    groups: [
      ...(tests && suite ? decided(tests, suite) : [notDecided]),
      { label: 'Test files', rows: files, fit: 'inline' },
    ],
    actions: [{ title: 'Run Tests', command: 'reviewBranch', isPrimary: !tests }],
    steps: stepsOf(review),
  };
}

/** Whether the reports of the branch's tasks leave a reader nothing to learn from its own. */
export function isToldByTasks({ result }: BranchReview, tasks: readonly TaskReview[]): boolean {
  const results = tasks.flatMap(({ tests }) => tests ?? []);
  if (!result) return tasks.length > 0;
  if (!result.tests || result.tests.doubt !== undefined || results.length === 0) return false;

  const rowsIn = (tests: TestsResult): string[] =>
    (['changed', 'accepted', 'edited', 'dropped'] as const)
      .flatMap((group) => (tests[group] ?? []).map((test) => `${group} ${testKeyOf(test)}`))
      .concat([...tests.open, ...tests.broken].map(testKeyOf), tests.changed_files.filter(isRunnerSetting));
  const told = new Set(results.flatMap(rowsIn));
  return rowsIn(result.tests).every((row) => told.has(row));
}
