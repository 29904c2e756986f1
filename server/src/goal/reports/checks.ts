// Checks and verdicts, in words.
import { reportLines } from '../../core/report-text';
import { section } from '../../core/sections';
import { type CheckState, type Decision, STATUS_GLYPHS, stepsIn, verdictInWords } from '../../protocol/proof';
import { type Report, type Row, rowsOf } from '../../protocol/report';
import type { TopicSummary } from '../../protocol/results';
import type { StepStatus } from '../../protocol/steps';
import type { TestFileChange } from '../../protocol/task-review';
import type { Dispute, TestLists } from '../../protocol/tests';
import { listed, shownCommand } from '../../protocol/text';
import { commandFolder } from '../checks/command-folder';
import { nearMissIn } from '../checks/near-miss';
import { commandsOf } from '../checks/verify';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, kindOf } from '../kind';
import { openDisputes } from '../life';

export function disputeInWords({ check, reason, by, agent }: Dispute): string {
  return `${check === null ? '' : `${check}: `}"${reason}" (${by}${agent ? ', an agent' : ''})`;
}

export function fileChangeInWords({ path, how }: TestFileChange): string {
  return `${path} (${how === 'extended' ? 'lines added' : how})`;
}

export function checkRow({ id, status, note, assertion, command, judge, output }: CheckState): Row {
  return {
    text: `${STATUS_GLYPHS[status]} ${id}: ${note}`,
    status,
    details: [
      assertion,
      ...(command === undefined ? [] : [shownCommand(command)]),
      ...(judge ? [`Basis, ${judge.at.slice(0, 10)}: ${judge.basis}`] : []),
    ],
    output,
  };
}

/** For a kind whose checks are all written out. `beside` follows the verdict. */
export function checksReport(
  topic: GoalFolder,
  goal: Goal,
  { version, verdict, checks }: Decision,
  beside = '',
): Report {
  return {
    headline: `${topic.name}: ${topic.lineage.label(version)}, ${verdictInWords(checks)}${beside}`,
    status: verdict,

    groups: [
      { label: '', rows: [...rowsOf(commandFolderLines(topic, goal)), ...checks.map(checkRow)] },
      { label: 'Disputed', rows: rowsOf(openDisputes(topic).map(disputeInWords)) },
    ],

    caveats: [kindOf(topic, goal).words.caveat ?? []].flat(),
  };
}

export function decisionLines(topic: GoalFolder, goal: Goal, decision: Decision): string[] {
  return reportLines(kindOf(topic, goal).report(topic, goal, decision), { withOutput: true });
}

/** The JSON of `checks` and `prove`. */
export interface DecisionFields extends Decision {
  disputes: Dispute[];
  tests?: TestLists;
  steps?: StepStatus[] | undefined;
  /** Where the commands run. */
  directory: string;
}

export function fieldsOf(topic: GoalFolder, goal: Goal, decision: Decision): DecisionFields {
  const ofKind = kindOf(topic, goal).fields?.(decision);
  return {
    ...decision,
    disputes: openDisputes(topic),
    ...ofKind,
    steps: stepsIn(decision),
    directory: commandFolder(topic, goal),
  };
}

export function commandFolderLines(topic: GoalFolder, goal: Goal): string[] {
  return commandsOf(goal).length > 0 ? [`Commands run in ${commandFolder(topic, goal)}`] : [];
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

/** What an answer about the topic had to do without. */
export function unreadableWarnings(
  topic: GoalFolder,
  unreadable = findingsIn(topic)?.unreadable() ?? [],
): string[] {
  const { log, paths } = topic;
  return [
    ...unreadable.map(({ path, message }) => `${paths.shown(path)}: ${message}`),
    ...log.unreadable.slice(0, 1).map((line) => `goals/lineage.jsonl, ${log.document?.describe(line)}`),
  ];
}
