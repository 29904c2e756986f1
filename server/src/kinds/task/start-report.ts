// What a new task holds.
import { targetsOf, type PinnedTests } from '../../change/pinned-tests';
import { recordedFolderOf } from '../../goal/checks/command-folder';
import { statementOf, type Goal } from '../../goal/goal';
import { checksOf } from '../../goal/kind';
import { rowsOf, type Report } from '../../protocol/report';
import { testInWords } from '../../protocol/tests';
import { count, listed } from '../../protocol/text';
import { WHOLE_COMMAND } from './test-rows';

export function startReport(goal: Goal, task: PinnedTests, isWholeCommand: boolean, folder: string): Report {
  const { passed, skipped, failing, flaky, uncommitted } = task.baseline;
  const targets = targetsOf(task);
  const runIn = recordedFolderOf(goal) === '.' ? 'the top of the repository' : recordedFolderOf(goal);
  const pinned = Object.keys(uncommitted);
  const leftOut = failing.length - targets.length;

  const tallies = [
    `${passed} pass`,
    `${failing.length} fail`,
    skipped > 0 && `${skipped} skipped`,
    flaky.length > 0 && `${flaky.length} flaky`,
  ];
  const tests = isWholeCommand
    ? `it ${WHOLE_COMMAND}, which ${passed > 0 ? 'passes' : 'fails'}. For more, give --report`
    : tallies.filter(Boolean).join(', ');
  const kept = `kept in the task's folder as they are now: ${listed(pinned, 4)}`;

  return {
    headline: 'STARTED',

    title: statementOf(goal),
    standing: { text: goal.id },
    groups: [
      { label: 'Command', rows: rowsOf([`${task.command}, in ${runIn}`]) },
      { label: 'Tests', rows: rowsOf([tests]) },
      { label: 'Target', rows: rowsOf(targets.slice(0, 10).map(testInWords)), total: targets.length },
      { label: 'Left out', rows: rowsOf([leftOut > 0 && count(leftOut, 'known failure')]) },
      { label: 'Uncommitted', rows: rowsOf([pinned.length > 0 && kept]) },
      { label: 'Done when', rows: rowsOf(checksOf(goal).map(({ assertion }) => assertion)) },
      { label: 'Folder', rows: rowsOf([folder]) },
    ],

    steps: ['When the work is done: goalpost prove'],
  };
}
