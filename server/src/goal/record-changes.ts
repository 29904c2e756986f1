import { Refusal } from '../protocol/refusal';
import { writing, type Change } from '../write/changes';
import { stamped, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState } from './goal-state';
import { appendedLog, type LogEvent } from './log';
import { requireLog } from './require';
import { contentOf } from './versions';

/** Byte for byte, and never over an existing file. Only a restamped version loses the step that was not its own. */
export function snapshotting(goalFolder: GoalFolder, goal: Goal): Change[] {
  const { lineage, paths } = goalFolder;
  if (goalFolder.hasSnapshot(goal.id)) return [];
  const path = paths.snapshot(goal.id);
  if (goalFolder.snapshots.has(goal.id))
    throw new Refusal(
      `${paths.shown(path)} does not hash to its name, and a snapshot is never overwritten. Run recover first.`,
    );
  const step = goalState(lineage, goal) === 'restamped' ? lineage.currentStep : undefined;
  const replaced = step?.supersedes ? contentOf(goalFolder, step.supersedes) : undefined;
  return [
    ...(replaced ? snapshotting(goalFolder, replaced) : []),
    { action: 'create', path, text: (step ? stamped(goal.document, step) : goal.document).source },
  ];
}

export function logging(goalFolder: GoalFolder, events: readonly LogEvent[]): Change[] {
  const { workspace, paths, log } = goalFolder;
  if (events.length === 0) return [];
  requireLog(goalFolder);
  return writing(paths.log, log.document, appendedLog(log.document?.source ?? '', events, workspace.now()));
}
