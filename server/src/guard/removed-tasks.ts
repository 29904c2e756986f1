// A task's folder that is not committed goes with a `git clean`, and the task would then hold nobody. So the guard
// keeps a copy of each that it holds an agent to, and puts back one that the agent has removed.
import { basename, join, relative, sep } from 'node:path';
import { sha256 } from '../base/json/canonical';
import { ancestors, isWithin } from '../base/store/paths';
import { gitLine } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import type { GuardEvent } from '../protocol/guard';
import type { EventContext, Inspection } from './context';
import type { GuardedTree } from './session';
import { sessionFile } from './session-files';

function copyPathOf(event: GuardEvent, folder: string): string {
  return join(sessionFile(event, 'copies'), sha256(folder).slice(0, 8));
}

export function removedTasksIn({ workspace, tree }: Pick<Inspection, 'workspace' | 'tree'>): string[] {
  const isRemoved = (folder: string): boolean =>
    !workspace.host.statOf(join(folder, 'goal.json')) && !workspace.host.statOf(join(folder, 'goals'));
  return Object.keys(tree.topics).filter((folder) => tree.topics[folder]?.isActive && isRemoved(folder));
}

/** Call it while no record is damaged. */
export function keepTaskCopies({ event, host }: EventContext, { tree, topics }: Inspection): void {
  for (const { folder } of topics.filter((topic) => topic.saved && tree.topics[topic.folder]?.isActive)) {
    const copy = copyPathOf(event, folder);
    if (!host.holdsCopyOf(copy, folder)) host.replaceWithCopy(copy, folder);
  }
}

function releaseHold(tree: GuardedTree, folder: string): void {
  delete tree.topics[folder];
  for (const path of Object.keys(tree.records).filter((each) => isWithin(each, folder))) {
    delete tree.records[path];
  }
}

/** What the person removes is theirs to remove. Only the folder above tells who did, and only until it changes again. */
export function releaseRemovedByPerson(
  { authorship, host }: EventContext,
  workspace: Workspace,
  tree: GuardedTree,
): void {
  for (const folder of removedTasksIn({ workspace, tree })) {
    const hold = tree.topics[folder];
    const above = ancestors(folder).find((each) => host.statOf(each)) ?? folder;
    if (hold && (hold.isRemoved || authorship.isOurs(above))) hold.isRemoved = true;
    else releaseHold(tree, folder);
  }
}

/** To put back what is stashed would keep the stash from being applied. */
async function isStashed({ host }: Workspace, root: string, folder: string): Promise<boolean> {
  const path = relative(root, folder).replaceAll(sep, '/');
  return (await gitLine(host, root, 'cat-file', '-e', `stash^3:${path}/goal.json`)) !== undefined;
}

export async function putBackTasks(
  { event, host, session }: EventContext,
  workspace: Workspace,
  root: string,
  tree: GuardedTree,
): Promise<void> {
  for (const folder of removedTasksIn({ workspace, tree })) {
    const name = basename(folder);
    if (await isStashed(workspace, root, folder)) {
      releaseHold(tree, folder);
      session.notes.push(`${name} is in git's stash, so the agent is not held to it until that is applied.`);
    } else if (host.statOf(copyPathOf(event, folder))) {
      host.copyMissing(copyPathOf(event, folder), folder);
      workspace.changed(folder);
      delete tree.topics[folder]?.isRemoved;
      session.notes.push(
        `The agent removed the folder of ${name}, and the guard put it back. To end the task, run \`goalpost finish --abandon\`.`,
      );
    }
  }
}
