// What a new task holds.
import { type PinnedTests, targetsOf } from '../../change/pinned-tests';
import { WHOLE_COMMAND } from '../../change/test-rows';
import { recordedFolderOf } from '../../goal/checks/command-folder';
import { statementOf } from '../../goal/goal';
import { checksOf } from '../../goal/kind';
import { type Group, type Report, rowsOf } from '../../protocol/report';
import { isWorkable, stateInWords } from '../../protocol/steps';
import { testInWords } from '../../protocol/tests';
import { count, listed, shorten } from '../../protocol/text';
import type { NewTask } from './starting';

/** Says where the text of each file has gone. */
export function pinnedGroup(paths: readonly string[], pinned: readonly string[]): Group {
  const others = paths.filter((path) => !pinned.includes(path));
  return {
    label: 'Pinned',
    rows: rowsOf([
      pinned.length > 0 && `in the task's folder: ${listed(pinned, 4)}`,
      others.length > 0 && `by hash alone, with the text kept on this machine: ${listed(others, 4)}`,
    ]),
  };
}

export function startReport(
  { goal, result, alreadyFixed, steps = [] }: NewTask,
  task: PinnedTests,
  folder: string,
): Report {
  const isWholeCommand = result.tests?.whole_command === true;
  const { passed, skipped, failing, flaky, uncommitted, pinned = [] } = task.baseline;
  const targets = targetsOf(task);
  const runIn = recordedFolderOf(goal) === '.' ? 'the top of the repository' : recordedFolderOf(goal);

  const first = steps.find(isWorkable);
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
  const already = `${listed(alreadyFixed.map(testInWords), 3)}: new since the base, so no proof of this task`;

  return {
    headline: 'STARTED',

    title: statementOf(goal),
    standing: { text: goal.id },
    groups: [
      { label: 'Command', rows: rowsOf([`${task.command}, in ${runIn}`]) },
      { label: 'Tests', rows: rowsOf([tests]) },
      { label: 'Target', rows: rowsOf(targets.slice(0, 10).map(testInWords)), total: targets.length },
      {
        label: 'Steps',
        rows: rowsOf(steps.map((step) => `${stateInWords(step)}  ${step.key}: ${shorten(step.title, 200)}`)),
      },
      { label: 'Left out', rows: rowsOf([leftOut > 0 && count(leftOut, 'known failure')]) },
      { label: 'Already fixed', rows: rowsOf([alreadyFixed.length > 0 && already]) },
      pinnedGroup(Object.keys(uncommitted), pinned),
      { label: 'Done when', rows: rowsOf(checksOf(goal).map(({ assertion }) => assertion)) },
      { label: 'Folder', rows: rowsOf([folder]) },
    ],

    steps: [
      first
        ? `When a step is done: goalpost prove --step ${first.key}`
        : 'When the work is done: goalpost prove',
    ],
  };
}
