// Gets a plan for an operation, or plans a new one, and refuses what is not valid.
import { JsonDocument } from '../base/json/document';
import { type JsonObject, prettyJson } from '../base/json/values';
import { recognise } from '../base/store/recognise';
import type { Workspace } from '../base/store/workspace';
import type { PlannedChanges } from '../base/write/changes';
import { refuseErrors } from '../core/diagnose';
import { Refusal } from '../protocol/refusal';
import type { PlanContext } from './context';
import { isNearHarnery, type PlanFile, planFileOf } from './file';
import { planContext } from './harnery/plan-context';

/** A plan that is half typed is let through only where `evenBroken`. */
export function requirePlan(workspace: Workspace, file: string, evenBroken = false): PlanFile {
  const open = workspace.files.open.get(file);
  const document = workspace.files.peek(file) ?? open?.document;
  if (!document) throw new Refusal(`${file} does not exist.`);
  const [fault] = document.faults;
  if (fault && (!evenBroken || fault.kind !== 'syntax')) {
    throw new Refusal(`${file} cannot be read: ${document.describe(fault)}`);
  }
  if ((open?.kind ?? recognise(workspace, file, document, true)) !== 'plan') {
    throw new Refusal(`${file} is not a plan: it has no "decision" and "work".`);
  }
  return planFileOf(workspace, file, document);
}

/** The change that writes a new plan, once it is known to pass in the context that its place gives it. */
export function planNewPlanFile(
  workspace: Workspace,
  file: string,
  draft: (context: PlanContext) => JsonObject,
): PlannedChanges {
  const context = planContext(workspace, file);
  if (context.damage) throw new Refusal(`No plan was written, because ${context.damage}`);
  const text = prettyJson(draft(context));
  const planFile = planFileOf(workspace, file, new JsonDocument(text));
  refuseErrors(planFile, 'No valid plan fits this context');
  const existing = workspace.files.peek(file);
  if (existing && existing.source !== text) {
    throw new Refusal(`${file} already exists, and is never overwritten. Choose another name.`);
  }
  return {
    changes: existing ? [] : [{ action: 'create', path: file, text }],
    warnings:
      context.policy || !isNearHarnery(planFile)
        ? []
        : [
            'No replanning.json or governor applies to the plan, so its templates are called "step" and "deliver". Change them to yours.',
          ],
  };
}
