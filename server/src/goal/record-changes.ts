// The changes that add to a goal's records: a snapshot, and lines of the log.
import { planWrite, type Change } from '../base/write/changes';
import { Refusal } from '../protocol/refusal';
import { withDeclaredVersion, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState } from './goal-state';
import { appendToLog, type LogEvent } from './log';
import { requireLog } from './require';
import { contentOf } from './versions';

/** Byte for byte, and never over an existing file. Only a restamped version loses the step that was not its own. */
export function planSnapshot(goalFolder: GoalFolder, goal: Goal): Change[] {
  const { lineage, paths } = goalFolder;
  if (goalFolder.hasSnapshot(goal.id)) return [];
  const path = paths.snapshot(goal.id);
  if (goalFolder.snapshots.has(goal.id)) {
    throw new Refusal(
      `${paths.shown(path)} does not hash to its name, and a snapshot is never overwritten. Run recover first.`,
    );
  }
  const step = goalState(lineage, goal) === 'restamped' ? lineage.currentStep : undefined;
  const replaced = step?.supersedes ? contentOf(goalFolder, step.supersedes) : undefined;
  return [
    ...(replaced ? planSnapshot(goalFolder, replaced) : []),
    {
      action: 'create',
      path,
      text: (step ? withDeclaredVersion(goal.document, step) : goal.document).source,
    },
  ];
}

export function planLogLines(goalFolder: GoalFolder, events: readonly LogEvent[]): Change[] {
  const { workspace, paths, log } = goalFolder;
  if (events.length === 0) return [];
  requireLog(goalFolder);
  return planWrite(paths.log, log.document, appendToLog(log.document?.source ?? '', events, workspace.now()));
}
