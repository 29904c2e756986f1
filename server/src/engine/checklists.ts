// What an editor shows in a Markdown file. That is nothing, unless a task runs it as its checklist.
import type { JsonDocument } from '../base/json/document';
import { severitiesFor } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import type { Diagnostic } from '../core/diagnose';
import type { Hover, Lens } from '../core/features';
import { isChecklist } from '../plan/checklist';
import { planRunner } from '../plan/running';
import { contains } from '../protocol/span';

export function checklistLenses(workspace: Workspace, path: string, document: JsonDocument): Lens[] {
  return (isChecklist(path) && planRunner().lensesOf(workspace, path, document)) || [];
}

export function checklistHover(
  workspace: Workspace,
  path: string,
  document: JsonDocument,
  offset: number,
): Hover | undefined {
  const hover = isChecklist(path) ? planRunner().hoverAt(workspace, path, document, offset) : undefined;
  return hover && contains(hover.span, offset) ? hover : undefined;
}

export function diagnoseChecklist(workspace: Workspace, path: string, document: JsonDocument): Diagnostic[] {
  const problems = isChecklist(path) ? planRunner().problemsIn(workspace, path, document) : [];
  return problems.flatMap((problem) => {
    const severity = severitiesFor(workspace, path)[problem.code] ?? problem.severity;
    return severity === 'off' ? [] : { ...problem, severity };
  });
}
