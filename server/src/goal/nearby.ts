// Which topic a path or a name means, and which topics lie near a place.
import { basename, dirname, join, resolve } from 'node:path';
import { discoverIn } from '../base/store/discovery';
import { isTopic, topicFolderAbove } from '../base/store/recognise';
import { workTreeOf } from '../base/store/repository';
import { harnessConfigPath } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { listed } from '../protocol/text';
import type { GoalFolder } from './goal-folder';
import { versionsSeenIn } from './kept-copies';
import { finishOf, loggedFinishOf, observeLanding } from './life';
import { forgetStarted, tasksAround, tasksStartedIn } from './started-tasks';
import { knownTopics, topicAt } from './topics';

/** The topics of the harness at or above a folder. */
export function harnessTopics(workspace: Workspace, folder: string): string[] {
  const config = harnessConfigPath(workspace, folder);
  const reports = join(config === undefined ? folder : dirname(config), 'reports');
  return workspace.files
    .list(reports)
    .map((name) => join(reports, name))
    .filter((topic) => isTopic(workspace, topic));
}

/** The topics that a file could be speaking of: its own, then its harness's, then any other known. */
export function topicsNear(workspace: Workspace, folder: string | undefined): GoalFolder[] {
  const near =
    folder === undefined
      ? []
      : [topicFolderAbove(workspace, folder) ?? [], harnessTopics(workspace, folder)].flat();
  return [...new Set([...near.map((topic) => topicAt(workspace, topic)), ...knownTopics(workspace)])];
}

/** A task whose folder is on another branch is not active until that branch is back. */
export function activeTaskIn(workspace: Workspace, folder: string): string | undefined {
  const top = workTreeOf(workspace, folder);
  if (top === undefined) return undefined;
  return tasksStartedIn(workspace, top)
    .map(({ folder: task }) => task)
    .find((task) => isTopic(workspace, task) && !finishOf(topicAt(workspace, task)));
}

/** Those that an agent did not start, and that no person has given up: by confirming it, or by starting another. */
export function tasksAbandonedByAgent(workspace: Workspace, folder: string): string[] {
  const top = workTreeOf(workspace, folder);
  const started = top === undefined ? [] : tasksStartedIn(workspace, top);
  const lastByPerson = started.findIndex(({ by }) => by === 'person');
  return started
    .slice(0, lastByPerson < 0 ? undefined : lastByPerson + 1)
    .filter(({ by }) => by !== 'agent')
    .map(({ folder: task }) => task)
    .filter((task) => isTopic(workspace, task) && loggedFinishOf(topicAt(workspace, task))?.agent);
}

/** The same, once git has been asked whether it has reached the target. One that has is not asked about again. */
export async function loadActiveTaskIn(workspace: Workspace, folder: string): Promise<string | undefined> {
  for (;;) {
    const task = activeTaskIn(workspace, folder);
    if (task === undefined) return undefined;

    await observeLanding(topicAt(workspace, task));
    if (!finishOf(topicAt(workspace, task))) return task;
    forgetStarted(workspace, task);
  }
}

/** A topic's folder, from any path in it, or from its name in the harness or among the tasks at hand. */
export function topicNamed(workspace: Workspace, given: string): string | undefined {
  const path = workspace.host.canonicalPath(resolve(workspace.cwd, given));
  const exists = workspace.host.statOf(path) || workspace.files.open.has(path);
  return (
    (exists ? topicFolderAbove(workspace, path) : undefined) ??
    [...harnessTopics(workspace, workspace.cwd), ...tasksAround(workspace, workspace.cwd)].find(
      (folder) => basename(folder) === given,
    ) ??
    // Only the kept copies know a new topic whose goal has been wiped.
    [path, ...(basename(path) === 'goal.json' ? [dirname(path)] : [])].find(
      (folder) => workspace.host.statOf(folder) && versionsSeenIn(workspace, folder).length > 0,
    )
  );
}

/** The topic around the working folder, else the active task, else its harness's, else all that are not finished. */
async function topicsAtHand(workspace: Workspace): Promise<string[]> {
  const { cwd, choices } = workspace;
  const one =
    workspace.host.checkedTopic() ??
    topicFolderAbove(workspace, cwd) ??
    (await loadActiveTaskIn(workspace, cwd));
  const near = one === undefined ? harnessTopics(workspace, cwd) : [one];
  if (near.length > 0) return near;

  await discoverIn(workspace, choices.roots.length > 0 ? choices.roots : [cwd]);
  const below = knownTopics(workspace).map(({ folder }) => folder);
  const all = [...new Set([...below, ...tasksAround(workspace, cwd)])];
  for (const folder of tasksAround(workspace, cwd)) await observeLanding(topicAt(workspace, folder));
  const unfinished = all.filter((folder) => !finishOf(topicAt(workspace, folder)));
  return unfinished.length > 0 ? unfinished : all;
}

/** The harness at or above a folder, else the topic around it, else the folder itself. */
export function projectAround(workspace: Workspace, folder: string): string {
  const config = harnessConfigPath(workspace, folder);
  return config ? dirname(config) : (topicFolderAbove(workspace, folder) ?? folder);
}

export async function requireTopic(workspace: Workspace, given: string | undefined): Promise<string> {
  const [folder, ...others] =
    given === undefined ? await topicsAtHand(workspace) : [topicNamed(workspace, given)];
  if (folder !== undefined && others.length === 0) return folder;
  if (given !== undefined) {
    throw new Refusal(
      `${given} is no goal or task, and is in none: no folder there holds a goal.json that Goalpost recognises.`,
    );
  }
  const names = [folder ?? [], others].flat().map((each) => basename(each ?? ''));
  throw new Refusal(
    names.length > 0
      ? `Name one of these: ${listed(names)}.`
      : 'There is no goal or task here. `goalpost start` begins a task, and `goalpost init` a research goal.',
    'usage',
  );
}
