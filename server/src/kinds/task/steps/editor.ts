// What an editor shows of a task's steps where they are written: in a plan file, a checklist or goal.json.
import type { JsonDocument } from '../../../base/json/document';
import type { Workspace } from '../../../base/store/workspace';
import type { Diagnostic } from '../../../core/diagnose';
import type { Hover, Lens } from '../../../core/features';
import type { Description } from '../../../core/rule';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { loadTopicWithEvidence } from '../../../goal/proof/currency';
import { lastKnown } from '../../../goal/proof/verdict';
import type { PlanFile } from '../../../plan/file';
import type { PlanProgress, PlanRunner } from '../../../plan/running';
import { bullets, escapeMarkdown, paragraphs } from '../../../protocol/markdown';
import { stepsIn } from '../../../protocol/proof';
import type { Span } from '../../../protocol/span';
import {
  fullStateName,
  isDone,
  progressInWords,
  stateInWords,
  STEP_GLYPHS,
  stepChangesInWords,
  type StepStatus,
} from '../../../protocol/steps';
import { testInWords } from '../../../protocol/tests';
import { count } from '../../../protocol/text';
import { knownStepsOf } from './history';
import { changesIn, fateOf, matchSteps } from './matching';
import { planOf } from './plan';
import { isEdited, taskRunning, writtenPlanIn, type WrittenStep } from './plan-file';
import { actionsOn, noteOn } from './rows';

/** A step as it is typed, and the step of the task that it is. */
interface TypedStep extends WrittenStep {
  fate: ReturnType<typeof fateOf>;
  status: StepStatus | undefined;
}

interface RunningPlan {
  topic: GoalFolder;
  goal: Goal;
  statuses: StepStatus[];
  typed: TypedStep[];
  /** How the file stands, in a few words. */
  summary: string;
  /** It has an edit that Reshape can record. */
  isDraft: boolean;
}

export function statusesOf(topic: GoalFolder, goal: Goal): StepStatus[] {
  return topic.derive(`step statuses ${goal.id}`, () => stepsIn(lastKnown(topic, goal)) ?? []);
}

/** Undefined for a file that no task runs. */
function runningPlanIn(workspace: Workspace, path: string, document: JsonDocument): RunningPlan | undefined {
  const task = taskRunning(workspace, path);
  if (!task) return undefined;
  const { topic, goal } = task;
  const statuses = statusesOf(topic, goal);
  const byKey = new Map(statuses.map((status) => [status.key, status]));
  const plan = writtenPlanIn(path, document);
  const matching = matchSteps(planOf(goal), { ...planOf(goal), steps: plan.steps });
  const typed = matching.pairs.flatMap((pair, at) => {
    const written = plan.written[at];
    return written ? { ...written, fate: fateOf(pair), status: pair.was && byKey.get(pair.was.key) } : [];
  });

  const isDraft = plan.fault === undefined && isEdited(goal, plan);
  const standing = isDraft
    ? `draft of ${goal.id}: ${stepChangesInWords(changesIn(matching))}`
    : progressInWords(statuses);
  return {
    topic,
    goal,
    statuses,
    typed,
    isDraft,
    summary: plan.fault ? `${standing}; this file cannot be run: ${plan.fault}` : standing,
  };
}

function typedStateName({ fate, status }: TypedStep): string {
  if (!status) return 'new';
  return fate === 'reverify' ? `reworded; it was ${fullStateName(status)}` : fullStateName(status);
}

function typedStateInWords(step: TypedStep): string {
  const { fate, status } = step;
  const glyph = status ? STEP_GLYPHS[fate === 'reverify' ? fate : status.state] : '+';
  return `${glyph} ${typedStateName(step)}`;
}

function lensesOfStep(
  topic: GoalFolder,
  offset: number,
  words: string,
  status: StepStatus | undefined,
): Lens[] {
  const args = { topic: topic.folder };
  const tests = status?.tests.length ? ` · ${count(status.tests.length, 'test')}` : '';
  return [
    { offset, title: words + tests, command: 'showTask', args },
    ...(status ? actionsOn(status) : []).map(({ title, command, given }) => ({
      offset,
      title,
      command,
      args: { ...args, ...given, ask: true },
    })),
  ];
}

export function updateLens({ folder }: GoalFolder): Lens {
  return { title: 'Update', command: 'updateTask', args: { topic: folder, ask: true } };
}

/** Undefined for a file that no task runs. */
function runningPlanLenses(workspace: Workspace, path: string, document: JsonDocument): Lens[] | undefined {
  const plan = runningPlanIn(workspace, path, document);
  if (!plan) return undefined;
  const { topic, statuses, typed, summary, isDraft } = plan;
  const args = { topic: topic.folder };
  return [
    { title: summary, isState: true, command: 'showTask', args },
    ...(isDraft ? [{ title: 'Reshape', command: 'reshape', args }] : []),
    ...(isDraft || statuses.every(isDone) ? [] : [updateLens(topic)]),
    ...typed.flatMap((step) =>
      lensesOfStep(
        topic,
        step.offset,
        typedStateInWords(step),
        step.fate === 'carry' ? step.status : undefined,
      ),
    ),
  ];
}

/** In goal.json, where a task has no other file for its steps. */
export function goalStepLenses(topic: GoalFolder, goal: Goal): Lens[] {
  if (planOf(goal)?.file !== undefined || goal.id !== topic.lineage.current) return [];
  return statusesOf(topic, goal).flatMap((status, at) =>
    lensesOfStep(topic, goal.document.span(['plan', 'steps', at]).start, stateInWords(status), status),
  );
}

/** Each version that had the step, newest first, and whether today's work on it serves that version. */
function versionsServedBy(topic: GoalFolder, goal: Goal, key: string): string[] {
  const step = knownStepsOf(topic, goal).find((each) => each.key === key);
  const lines = (step?.wordings ?? []).map(({ version, words }, at, all) => {
    const before = all[at - 1];
    const since = before?.words === words ? 'it carried: its words are the same' : 'it was reworded here';
    const why = before ? since : 'it was planned here';
    const rationale = before?.words === words ? undefined : topic.lineage.step(version)?.revision?.rationale;
    const serves = words === step?.words ? '✓' : '↻ in other words:';
    return `${serves} ${escapeMarkdown(topic.lineage.label(version))} · ${why}${rationale ? ` (${escapeMarkdown(rationale)})` : ''}`;
  });
  return lines.reverse();
}

export function describeStep(
  topic: GoalFolder,
  goal: Goal,
  status: StepStatus,
  heading = stateInWords(status),
): string {
  const note = noteOn(status, statusesOf(topic, goal));
  return paragraphs(
    `**${escapeMarkdown(heading)}** · step ${escapeMarkdown(status.key)} of ${escapeMarkdown(topic.name)} · ${escapeMarkdown(status.title)}`,
    note && escapeMarkdown(note),
    status.tests.length > 0 &&
      `Its tests:\n\n${bullets(status.tests.map((test) => escapeMarkdown(testInWords(test))))}`,
    `Versions:\n\n${bullets(versionsServedBy(topic, goal, status.key))}`,
  );
}

function firstLineAt({ text }: JsonDocument, start: number): Span {
  const length = text.slice(start).search(/[\r\n]|$/);
  return { start, end: start + length };
}

/** Of the step that a place is in. Its span is the step's first line. */
function runningPlanHover(
  workspace: Workspace,
  path: string,
  document: JsonDocument,
  offset: number,
): Hover | undefined {
  const plan = runningPlanIn(workspace, path, document);
  const step = plan?.typed.findLast((each) => each.offset <= offset);
  if (!plan || !step) return undefined;
  const markdown = step.status
    ? describeStep(plan.topic, plan.goal, step.status, typedStateInWords(step))
    : '**+ new** · No version has this step. Reshape makes it a gap.';
  return { span: firstLineAt(document, step.offset), markdown };
}

export const unprovedTick: Description = {
  code: 'task/unproved-tick',
  severity: 'warning',
  explanation:
    "A step is ticked in a task's checklist, and is neither proved by a test of its own nor confirmed by a person. It is shown in the editor alone.",
  fix: '`goalpost prove` takes up the tick. A person confirms a step that no test can show.',
};

function findUnprovedTicks(workspace: Workspace, path: string, document: JsonDocument): Diagnostic[] {
  const typed = runningPlanIn(workspace, path, document)?.typed ?? [];
  const isProved = ({ fate, status }: TypedStep): boolean =>
    fate === 'carry' && status !== undefined && (isDone(status) || status.current === false);
  return typed
    .filter((step) => step.isTicked && !isProved(step))
    .map((step) => ({
      code: unprovedTick.code,
      severity: unprovedTick.severity,
      span: firstLineAt(document, step.offset),
      message: `This step is ticked, with no proof: ${typedStateName(step)}.`,
    }));
}

async function progressOf({ workspace, key, document }: PlanFile): Promise<PlanProgress | undefined> {
  const task = taskRunning(workspace, key);
  if (task) await loadTopicWithEvidence(workspace, task.topic.folder);
  const plan = runningPlanIn(workspace, key, document);
  if (!plan) return undefined;

  const items = plan.typed.map((typed) => {
    const { step, fate, status } = typed;
    const state = fate === 'reverify' && status && isDone(status) ? 'reverify' : (status?.state ?? 'new');
    const isStale = status?.current === false && state !== 'reverify';
    const note = status && fate === 'carry' ? noteOn(status, plan.statuses) : typedStateInWords(typed);
    return [step.key, { state, isStale, tests: status?.tests.map(testInWords) ?? [], note }] as const;
  });
  return { summary: plan.summary, items: new Map(items) };
}

export const taskPlanRunner: PlanRunner = {
  isRunning: (workspace, path) => taskRunning(workspace, path) !== undefined,
  progressOf,
  lensesOf: runningPlanLenses,
  hoverAt: runningPlanHover,
  problemsIn: findUnprovedTicks,
};
