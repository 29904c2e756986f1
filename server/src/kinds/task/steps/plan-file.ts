// The file that a task's plan is read from: a plan, or a Markdown checklist. Goalpost never edits it.
import { basename, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JsonDocument } from '../../../base/json/document';
import { MIB } from '../../../base/json/limits';
import { objectOf } from '../../../base/json/values';
import { asDocument } from '../../../base/store/files';
import { isWithin } from '../../../base/store/paths';
import type { Workspace } from '../../../base/store/workspace';
import { problemsOf } from '../../../core/diagnose';
import { workTreeFor } from '../../../goal/checks/command-folder';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import { finishOf } from '../../../goal/life';
import { activeTaskIn } from '../../../goal/nearby';
import { tasksAround } from '../../../goal/started-tasks';
import { topicAt } from '../../../goal/topics';
import { isChecklist, readChecklist } from '../../../plan/checklist';
import { type PlanFile, planFileOf } from '../../../plan/file';
import { faultInSteps, type PlanStep, readSteps } from '../../../plan/steps';
import { Refusal } from '../../../protocol/refusal';
import { listed } from '../../../protocol/text';
import { planOf, type TaskPlan } from './plan';

/** A step, and how its file has it. */
export interface WrittenStep {
  step: PlanStep;
  /** Where it begins. */
  offset: number;
  isTicked: boolean;
}

/** `fault` is a clause: why it cannot be run. */
export interface WrittenPlan {
  written: WrittenStep[];
  steps: PlanStep[];
  fault: string | undefined;
  isGone?: true;
}

const MOST_CHARACTERS = MIB;

function writtenStepsIn(path: string, document: JsonDocument): WrittenStep[] {
  if (isChecklist(path)) {
    return readChecklist(document.text).map(({ line, isTicked, ...step }) => ({
      step,
      isTicked,
      offset: document.offset({ line, character: 0 }),
    }));
  }
  const nodes = document.node(['work'])?.children ?? [];
  return readSteps(objectOf(document.value).work).map((step, at) => ({
    step,
    isTicked: false,
    offset: nodes[at]?.offset ?? 0,
  }));
}

function faultInFile(path: string, document: JsonDocument, steps: readonly PlanStep[]): string | undefined {
  if (document.text.length > MOST_CHARACTERS) return 'it is longer than 1 MiB';
  // Markdown is no JSON, so only a file that could not be read at all has a fault.
  const [fault] = isChecklist(path) && document.text !== '' ? [] : document.faults;
  if (fault && !(isChecklist(path) && fault.kind === 'syntax')) {
    return document.describe(fault).replace(/\.$/, '');
  }
  if (steps.length > 0) return faultInSteps(steps);
  return isChecklist(path) ? 'it has no boxes, such as "- [ ] Add the price"' : 'it has no items in "work"';
}

const readPlans = new WeakMap<JsonDocument, WrittenPlan>();

export function writtenPlanIn(path: string, document: JsonDocument): WrittenPlan {
  const known = readPlans.get(document);
  if (known) return known;

  const written = document.text.length > MOST_CHARACTERS ? [] : writtenStepsIn(path, document);
  const steps = written.map(({ step }) => step);
  const plan = { written, steps, fault: faultInFile(path, document, steps) };
  readPlans.set(document, plan);
  return plan;
}

function refusePlanErrors(workspace: Workspace, path: string, document: JsonDocument): void {
  const file: PlanFile = { ...planFileOf(workspace, path, document), isForTask: true };
  const errors = problemsOf(file, 'error');
  if (errors.length === 0) return;

  const told = errors.map((error) => `${document.describe(error)} (${error.code})`);
  const fixes = errors.flatMap(({ fixes: offered = [] }) => offered.map(({ title }) => title));
  const wayOn = fixes.length > 0 ? ` The editor and \`goalpost plan fix\` offer: ${listed(fixes, 3)}.` : '';
  throw new Refusal(`${basename(path)} cannot be run: ${listed(told, 3)}.${wayOn}`);
}

/** As the user sees it, unsaved edits included. A file outside the repository is read this once. */
export function requirePlanIn(workspace: Workspace, top: string, path: string): TaskPlan {
  const document = workspace.files.peek(path);
  if (!document) throw new Refusal(`${path} does not exist.`);
  if (!isChecklist(path)) refusePlanErrors(workspace, path, document);

  const { steps, fault } = writtenPlanIn(path, document);
  if (fault) throw new Refusal(`${basename(path)} cannot be run: ${fault}.`);
  const place = isWithin(path, top)
    ? relative(top, path)
    : relative(workspace.host.realPath(top), workspace.host.realPath(path));
  return isWithin(join(top, place), top) && !path.startsWith('untitled:')
    ? { file: place.replaceAll(sep, '/'), steps }
    : { steps };
}

export function planPathOf(topic: GoalFolder, goal: Goal): string | undefined {
  const file = planOf(goal)?.file;
  if (file === undefined) return undefined;
  const top = workTreeFor(topic);
  // A stranger may have written the goal.
  return top !== undefined && isWithin(join(top, file), top) ? join(top, file) : undefined;
}

/** Undefined where the task has no such file, is over, or is being looked at as it once was. */
export function savedPlanOf(topic: GoalFolder, goal: Goal): WrittenPlan | undefined {
  const path = planPathOf(topic, goal);
  if (path === undefined || goal.id !== topic.saved?.id || finishOf(topic)) return undefined;
  const document = topic.workspace.files.readSaved(path, asDocument);
  return document
    ? writtenPlanIn(path, document)
    : { written: [], steps: [], fault: 'it is gone', isGone: true };
}

/** An edit that cannot be run is an edit too: it may hold a new step that nothing depends on yet. */
export function isEdited(goal: Goal, plan: WrittenPlan | undefined): boolean {
  if (!plan || plan.isGone) return false;
  return plan.fault !== undefined || !isDeepStrictEqual(plan.steps, planOf(goal)?.steps);
}

export function hasEditedPlan(topic: GoalFolder, goal: Goal): boolean {
  return isEdited(goal, savedPlanOf(topic, goal));
}

/** The task that runs a file, if one does. The active one comes first. */
export function taskRunning(
  workspace: Workspace,
  path: string,
): { topic: GoalFolder; goal: Goal } | undefined {
  if (path.startsWith('untitled:')) return undefined;
  return workspace.derive(`task of ${path}`, () => {
    const folder = join(path, '..');
    const topics = [activeTaskIn(workspace, folder) ?? [], tasksAround(workspace, folder)]
      .flat()
      .map((each) => topicAt(workspace, each));
    const topic = topics.find(
      (each) => each.saved && planPathOf(each, each.saved) === path && !finishOf(each),
    );
    return topic?.saved && { topic, goal: topic.saved };
  });
}
