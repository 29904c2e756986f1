// Where a goal's commands run. A goal records that in `run_in`: a path from the top of its repository or, if it
// starts with "./" or "../", from the goal's own folder.
import { dirname, relative, resolve, sep } from 'node:path';
import { stringOf } from '../../base/json/values';
import { isWithin } from '../../base/store/paths';
import { workTreeOf } from '../../base/store/repository';
import { harnessConfigPath } from '../../base/store/settings';
import type { Workspace } from '../../base/store/workspace';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';

export function recordedFolderOf(goal: Goal): string | undefined {
  return stringOf(goal.content.run_in);
}

/** `run_in` for a goal in `goalFolder` whose commands are to run in `folder`. */
export function folderToRecord(workspace: Workspace, goalFolder: string, folder: string): string {
  const pathFrom = (base: string): string => relative(base, folder).replaceAll(sep, '/');
  const top = workTreeOf(workspace, goalFolder);
  if (top !== undefined && isWithin(folder, top)) return pathFrom(top) || '.';

  const path = pathFrom(goalFolder);
  return /^\.\.(?:\/|$)/.test(path) ? `${path}/` : `./${path}`;
}

/** Undefined outside git. */
export function workTreeFor(topic: GoalFolder): string | undefined {
  return topic.derive('work tree', () => workTreeOf(topic.workspace, topic.folder));
}

/** A goal that records no folder runs in the harness's, or else the repository's, or else its own. */
export function commandFolder(topic: GoalFolder, goal: Goal): string {
  const { workspace, folder } = topic;
  const recorded = recordedFolderOf(goal);
  const config =
    recorded === undefined ? topic.derive('harness', () => harnessConfigPath(workspace, folder)) : undefined;
  if (config !== undefined) return dirname(config);
  if (recorded !== undefined && /^\.\.?\//.test(recorded)) return resolve(folder, recorded);

  return resolve(workTreeFor(topic) ?? folder, recorded ?? '.');
}
