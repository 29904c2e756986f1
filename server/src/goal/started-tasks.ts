// Which tasks were started in a work tree. That is kept in the user's folder, so pulling a colleague's task holds nobody.
import { dirname, join } from 'node:path';
import { causeOf } from '../base/host/errors';
import { arrayOf, numberOf, objectOf, prettyJson, stringOf } from '../base/json/values';
import { TASKS_FOLDER } from '../base/store/layout';
import { isTopic } from '../base/store/recognise';
import { commonGitFolderOf, isLinkedWorktree, workTreeOf } from '../base/store/repository';
import { userFileFor } from '../base/store/user-folder';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';

interface Started {
  /** The work tree that it was started in. */
  tree: string;
  name: string;
  /** By the machine's own clock, to compare with a worktree's age. */
  at: number;
}

const MOST_KEPT = 100;

/** One file for all of a repository's work trees. */
function listPathOf(workspace: Workspace, top: string): string {
  return userFileFor(workspace, commonGitFolderOf(workspace, top), 'tasks.json');
}

function startedIn(workspace: Workspace, top: string): Started[] {
  const { started } = objectOf(workspace.readFromDisk(listPathOf(workspace, top))?.value);
  return arrayOf(started)
    .map(objectOf)
    .map(({ tree, name, at }) => ({
      tree: stringOf(tree) ?? '',
      name: stringOf(name) ?? '',
      at: numberOf(at) ?? 0,
    }));
}

export function taskFolderIn(top: string, name: string): string {
  return join(top, TASKS_FOLDER, name);
}

export function activateTask(workspace: Workspace, top: string, name: string): void {
  const path = listPathOf(workspace, top);
  const started = [
    ...startedIn(workspace, top),
    { tree: workspace.host.realPath(top), name, at: workspace.host.machineTime() },
  ];
  try {
    workspace.host.save(path, prettyJson({ format: 1, started: started.slice(-MOST_KEPT) }));
  } catch (error) {
    throw new Refusal(`The active task cannot be kept in ${dirname(path)}: ${causeOf(error)}.`);
  }
}

/** The folders of the tasks that were started here, or before this worktree was made. Latest first. */
export function tasksStartedIn(workspace: Workspace, top: string): string[] {
  const { host } = workspace;
  const madeAt = isLinkedWorktree(workspace, top) ? (host.statOf(join(top, '.git'))?.mtimeMs ?? 0) : 0;
  return startedIn(workspace, top)
    .toReversed()
    .flatMap(({ tree, name, at }) => {
      if (tree === host.realPath(top)) return [taskFolderIn(top, name)];
      if (at >= madeAt) return [];
      // A worktree has its own copy only if the task was committed.
      return [taskFolderIn(host.statOf(taskFolderIn(top, name)) ? top : tree, name)];
    });
}

/** Every task of the work tree around a folder. */
export function tasksAround(workspace: Workspace, folder: string): string[] {
  const top = workTreeOf(workspace, folder);
  const tasks =
    top === undefined
      ? []
      : workspace.files.list(join(top, TASKS_FOLDER)).map((name) => taskFolderIn(top, name));
  return tasks.filter((task) => isTopic(workspace, task));
}
