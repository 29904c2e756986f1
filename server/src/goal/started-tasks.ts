// Which tasks were started in a work tree. That is kept in the user's folder, so pulling a colleague's task holds nobody.
import { basename, dirname, join } from 'node:path';
import { causeOf, ignoreIoErrors } from '../base/host/errors';
import { arrayOf, numberOf, objectOf, prettyJson, stringOf } from '../base/json/values';
import { TASKS_FOLDER } from '../base/store/layout';
import { isTopic } from '../base/store/recognise';
import { commonGitFolderOf, isLinkedWorktree, workTreeOf } from '../base/store/repository';
import { isSandboxed, sandboxedCopyOf, saveUserFile, userFileFor } from '../base/store/user-folder';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';

interface Started {
  /** The work tree that it was started in. */
  tree: string;
  name: string;
  /** By the machine's own clock, to compare with a worktree's age. */
  at: number;
  /** `unknown` is anyone who was shown to be neither. */
  by: string;
}

const MOST_KEPT = 100;

/** One file for all of a repository's work trees. */
function listPathOf(workspace: Workspace, top: string): string {
  return userFileFor(workspace, commonGitFolderOf(workspace, top), 'tasks.json');
}

function readStarted(workspace: Workspace, path: string): Started[] {
  const { started } = objectOf(workspace.readFromDisk(path)?.value);
  return arrayOf(started)
    .map(objectOf)
    .map(({ tree, name, at, by }) => ({
      tree: stringOf(tree) ?? '',
      name: stringOf(name) ?? '',
      at: numberOf(at) ?? 0,
      by: stringOf(by) ?? 'person',
    }));
}

function startedIn(workspace: Workspace, top: string): Started[] {
  const path = listPathOf(workspace, top);
  const own = readStarted(workspace, path);
  const copy = sandboxedCopyOf(workspace, path);
  if (copy === undefined) return own;

  const added = readStarted(workspace, copy).filter(
    ({ name, at }) => !own.some((each) => each.name === name && each.at === at),
  );
  return [...own, ...added].sort((a, b) => a.at - b.at);
}

/** The temporary folder does not last, so what was started in a sandbox is moved to the user's own. */
export function adoptSandboxedStarts(workspace: Workspace, top: string): void {
  const copy = sandboxedCopyOf(workspace, listPathOf(workspace, top));
  if (copy === undefined || isSandboxed(workspace)) return;
  saveStarted(workspace, top, startedIn(workspace, top));
  workspace.host.removeTree(copy);
}

export function taskFolderIn(top: string, name: string): string {
  return join(top, TASKS_FOLDER, name);
}

function saveStarted(workspace: Workspace, top: string, started: readonly Started[]): void {
  saveUserFile(
    workspace,
    listPathOf(workspace, top),
    prettyJson({ format: 1, started: started.slice(-MOST_KEPT) }),
  );
}

/** It only saves asking git again, so a folder that cannot be written is no fault. */
export function forgetStarted(workspace: Workspace, task: string): void {
  const top = dirname(dirname(task));
  const others = startedIn(workspace, top).filter(({ name }) => name !== basename(task));
  ignoreIoErrors(() => saveStarted(workspace, top, others));
}

export function activateTask(workspace: Workspace, top: string, name: string): void {
  const path = listPathOf(workspace, top);
  const shown = workspace.live || workspace.hasPersonAtTerminal() ? 'person' : 'unknown';
  const by = workspace.agent === undefined ? shown : 'agent';
  const started = [
    ...startedIn(workspace, top),
    { tree: workspace.host.realPath(top), name, at: workspace.host.machineTime(), by },
  ];
  try {
    saveStarted(workspace, top, started);
  } catch (error) {
    throw new Refusal(`The active task cannot be kept in ${dirname(path)}: ${causeOf(error)}.`);
  }
}

/** Where this work tree has, or would have, the tasks that were started in it or before it was made. Latest first. */
export function tasksStartedIn(workspace: Workspace, top: string): { folder: string; by: string }[] {
  const { host } = workspace;
  const madeAt = isLinkedWorktree(workspace, top) ? (host.statOf(join(top, '.git'))?.mtimeMs ?? 0) : 0;
  return startedIn(workspace, top)
    .toReversed()
    .filter(({ tree, at }) => tree === host.realPath(top) || at < madeAt)
    .map(({ name, by }) => ({ folder: taskFolderIn(top, name), by }));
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
