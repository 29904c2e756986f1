// A task on one screen, as text or as Markdown.
import { recordedFolderOf } from '../goal/checks/command-folder';
import { checksOf, statementOf, type Goal } from '../goal/goal';
import { nextStepsOf, taskRows, WHOLE_COMMAND, type Row } from '../kinds/task/report';
import { targetsOf, type Task } from '../kinds/task/task';
import { escapeMarkdown } from '../protocol/markdown';
import type { TaskReview, TestFileChange } from '../protocol/task-review';
import { testInWords } from '../protocol/tests';
import { count, listed, shorten } from '../protocol/text';

const MOST_LINES = 22;
/** How many tests of each group to name: the most that fits. */
const ROOMS = [5, 3, 1];
const LABEL_WIDTH = 15;

interface TaskScreen {
  format?: 'text' | 'markdown';
  testFiles?: readonly TestFileChange[];
  mostLines?: number;
}

function standingOf({ version, verdict, headline, is_current: isCurrent }: TaskReview): string {
  if (headline === 'FINISHED') return `${version}, ${verdict} on the code that it ended with`;
  if (!isCurrent) return version;
  return `${version}, ${headline === 'NEEDS YOU' ? `${verdict} ` : ''}on this exact code`;
}

export function rowsAsText(rows: readonly Row[]): string[] {
  return rows.flatMap(({ label, text, details = [] }, at) => [
    `${(label === rows[at - 1]?.label ? '' : label).padEnd(LABEL_WIDTH)}${text}`,
    ...details.map((line) => `${''.padEnd(LABEL_WIDTH + 2)}${line}`),
  ]);
}

function asText(review: TaskReview, rows: readonly Row[], steps: readonly string[]): string[] {
  return [
    `${review.headline}   ${shorten(review.statement, 200)}   ${standingOf(review)}`,
    '',
    ...rowsAsText(rows),
    ...(steps.length > 0 ? ['', ...steps] : []),
  ];
}

function asMarkdown(review: TaskReview, rows: readonly Row[], steps: readonly string[]): string[] {
  const escape = (text: string): string => escapeMarkdown(text, Infinity);
  return [
    `## ${review.headline}: ${escapeMarkdown(review.statement, 200)} (${escape(standingOf(review))})`,
    '',
    ...rows.flatMap(({ label, text, details = [] }) => [
      `- **${label}:** ${escape(text)}`,
      ...details.map((line) => `  - ${escape(line)}`),
    ]),
    ...(steps.length > 0 ? ['', escape(steps.join('. '))] : []),
  ];
}

export function taskLines(
  review: TaskReview,
  { format = 'text', testFiles, mostLines = MOST_LINES }: TaskScreen = {},
): string[] {
  const write = format === 'markdown' ? asMarkdown : asText;
  const screens = ROOMS.map((most) => write(review, taskRows(review, testFiles, most), nextStepsOf(review)));
  return screens.find(({ length }) => length <= mostLines) ?? screens.at(-1) ?? [];
}

/** What a new task holds. */
export function startLines(goal: Goal, task: Task, isWholeCommand: boolean, folder: string): string[] {
  const { passed, skipped, failing, flaky, uncommitted } = task.baseline;
  const targets = targetsOf(task);
  const tallies = [
    `${passed} pass`,
    `${failing.length} fail`,
    skipped > 0 && `${skipped} skipped`,
    flaky.length > 0 && `${flaky.length} flaky`,
  ];
  const pinned = Object.keys(uncommitted);
  const rows: Row[] = [
    {
      label: 'Command',
      text: `${task.command}, in ${recordedFolderOf(goal) === '.' ? 'the top of the repository' : recordedFolderOf(goal)}`,
    },
    {
      label: 'Tests',
      text: isWholeCommand
        ? `it ${WHOLE_COMMAND}, which ${passed > 0 ? 'passes' : 'fails'}. For more, give --report`
        : tallies.filter(Boolean).join(', '),
    },
    ...targets.slice(0, 10).map((test) => ({ label: 'Target', text: testInWords(test) })),
    ...(targets.length > 10 ? [{ label: 'Target', text: `… and ${targets.length - 10} more` }] : []),
    ...(failing.length > targets.length
      ? [{ label: 'Left out', text: count(failing.length - targets.length, 'known failure') }]
      : []),
    ...(pinned.length > 0
      ? [{ label: 'Uncommitted', text: `kept in the task's folder as they are now: ${listed(pinned, 4)}` }]
      : []),
    ...checksOf(goal).map(({ assertion }) => ({ label: 'Done when', text: assertion })),
    { label: 'Folder', text: folder },
  ];
  return [
    `STARTED   ${shorten(statementOf(goal), 200)}   ${goal.id}`,
    '',
    ...rowsAsText(rows),
    '',
    'When the work is done: goalpost prove',
  ];
}
