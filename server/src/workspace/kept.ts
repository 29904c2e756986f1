// Copies of the versions seen, outside the workspace, for the day that one is overwritten in place.
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { readGoal, type Goal } from '../goal/goal';
import type { Workspace } from './workspace';

export function keptGoal({ keptCopies, files }: Workspace, version: string): Goal | undefined {
  const goal =
    keptCopies === undefined ? undefined : files.readSaved(join(keptCopies, `${version}.json`), readGoal);
  return goal?.id === version ? goal : undefined;
}

export function keep(workspace: Workspace, goal: Goal): void {
  if (
    workspace.keptCopies === undefined ||
    (goal.stamp ?? goal.id) !== goal.id ||
    keptGoal(workspace, goal.id)
  )
    return;
  const path = join(workspace.keptCopies, `${goal.id}.json`);
  writeFileSync(path, goal.document.source, { fsync: false });
  workspace.changed(path);
}
