// A plan that a task runs. Tasks build on this folder, so what they know of a plan is handed down from `kinds/all.ts`.
import { JsonDocument } from '../base/json/document';
import type { Workspace } from '../base/store/workspace';
import type { Diagnostic } from '../core/diagnose';
import type { Hover, Lens } from '../core/features';
import type { GraphNode } from '../protocol/graph/graph';
import type { PlanFile } from './file';

export interface PlanProgress {
  summary: string;
  /** By key. */
  items: ReadonlyMap<string, Pick<GraphNode, 'state' | 'isStale' | 'tests' | 'note'>>;
}

export interface PlanRunner {
  isRunning(workspace: Workspace, path: string): boolean;
  /** Undefined where no task runs it. */
  progressOf(file: PlanFile): Promise<PlanProgress | undefined>;
  /** These are for a plan file or a checklist, and say nothing of one that no task runs. */
  lensesOf(workspace: Workspace, path: string, document: JsonDocument): Lens[] | undefined;
  hoverAt(workspace: Workspace, path: string, document: JsonDocument, offset: number): Hover | undefined;
  problemsIn(workspace: Workspace, path: string, document: JsonDocument): Diagnostic[];
}

let given: PlanRunner | undefined;

export function usePlanRunner(runner: PlanRunner): void {
  given = runner;
}

export function planRunner(): PlanRunner {
  if (!given) throw new Error('kinds/all.ts has not been loaded.');
  return given;
}
