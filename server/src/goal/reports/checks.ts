// Checks and verdicts, in words.
import { taskLines } from '../../core/report-text';
import { section } from '../../core/sections';
import { kindOf } from '../../kinds/research/kind';
import { selectionOfText } from '../../kinds/research/membership';
import type { Topic } from '../../kinds/research/topic';
import { disputeInWords } from '../../kinds/task/report';
import { taskReviewOf } from '../../kinds/task/review';
import { STATUS_GLYPHS, verdictInWords, type CheckState, type Decision } from '../../protocol/proof';
import type { TopicSummary } from '../../protocol/results';
import { listed, shownCommand } from '../../protocol/text';
import { commandFolder } from '../checks/command-folder';
import { nearMissIn } from '../checks/near-miss';
import { commandsOf } from '../checks/verify';
import type { Goal } from '../goal';
import { openDisputes } from '../life';

const SHOWN_LINES = 8;

export const ONLY_EXIT_CODES =
  'Only an exit code or a printed number was checked, so a skipped or changed test would not show. `goalpost start` pins the tests.';

/** The end of what a check that is not met printed. */
function outputLines({ status, output = '' }: CheckState): string[] {
  const printed = status === 'met' ? [] : output.trimEnd().split(/\r?\n/).filter(Boolean).slice(-SHOWN_LINES);
  return printed.map((line) => `    | ${line}`);
}

export function checkLines(check: CheckState): string[] {
  const { id, status, note, assertion, command, judge } = check;
  return [
    `${STATUS_GLYPHS[status]} ${id}: ${note}`,
    `    ${assertion}`,
    ...(command === undefined ? [] : [`    ${shownCommand(command)}`]),
    ...(judge ? [`    Basis, ${judge.at.slice(0, 10)}: ${judge.basis}`] : []),
    ...outputLines(check),
  ];
}

export function commandFolderLines(topic: Topic, goal: Goal): string[] {
  return commandsOf(goal).length > 0 ? [`Commands run in ${commandFolder(topic, goal)}`] : [];
}

/** Gaps and stale findings stand beside the verdict, and count only where a check asks. */
export function decisionLines(topic: Topic, goal: Goal, decision: Decision): string[] {
  const { version, checks } = decision;
  const task = taskReviewOf(topic, goal, decision);
  if (task) return [...taskLines(task), ...checks.filter(({ tests }) => !tests).flatMap(outputLines)];
  const { stale = 0, gap = [] } = topic.corpus?.counts(selectionOfText(topic, goal)) ?? {};
  const beside = stale + gap.length > 0 ? ` (${stale} stale, ${gap.length} gap)` : '';
  return [
    `${topic.name}: ${topic.lineage.label(version)}, ${verdictInWords(checks)}${beside}`,
    ...commandFolderLines(topic, goal),
    '',
    ...checks.flatMap(checkLines),
    ...section('Disputed', openDisputes(topic), disputeInWords),
    ...(kindOf(topic, goal) === 'command' ? ['', ONLY_EXIT_CODES] : []),
  ];
}

/** For each check that waits for a judge, and was probably meant to be run or counted. */
export function nearMissWarnings({ checks }: Decision): string[] {
  return checks.flatMap(({ id, status, verify }) => {
    const nearMiss = status === 'unknown' ? nearMissIn(verify) : undefined;
    return nearMiss ? [`${id}: ${nearMiss.message}`] : [];
  });
}

export function openChecksSection(open: readonly CheckState[]): string[] {
  return section('Open checks', open, ({ id, note, assertion }) => `${id} [${note}]: ${assertion}`);
}

/** Empty where nothing is due. */
export function dueInWords({
  state,
  stale,
  gap_dimensions: gap,
  open_checks: open,
  unfinished_run: unfinished,
  finished,
  disputes,
}: TopicSummary): string {
  if (finished) return `finished as ${finished}`;
  const due = [
    state !== 'current' && `goal.json: ${state}`,
    disputes.length > 0 && 'disputed',
    open.length > 0 && `open checks: ${listed(open)}`,
    gap.length > 0 && `to research: ${listed(gap)}`,
    stale > 0 && `${stale} to re-verify`,
    unfinished && 'a run is unfinished',
  ];
  return due.filter(Boolean).join('; ');
}
