// A goal may come from a stranger. Consent to its commands is kept outside the workspace, by their exact text.
import { dirname, join, relative } from 'node:path';
import { causeOf } from '../../base/host/errors';
import { objectOf, prettyJson, stringsOf } from '../../base/json/values';
import { commonGitFolderOf, isLinkedWorktree, workTreeOf } from '../../base/store/repository';
import { isSandboxed, sandboxedCopyOf, saveUserFile, userFileFor } from '../../base/store/user-folder';
import { Refusal } from '../../protocol/refusal';
import { commandFolder } from '../checks/command-folder';
import { noteEditorChange } from '../editor-changes';
import type { Goal } from '../goal';
import type { GoalFolder } from '../goal-folder';
import { kindOf } from '../kind';

/** Where consent is kept, and the folder that it is for.  */
export function consentPlaceOf(topic: GoalFolder, goal: Goal | undefined): { path: string; cwd: string } {
  const { workspace, folder } = topic;
  const own = goal && kindOf(topic, goal).consentPlace?.(topic, goal);
  if (own) return own;

  const cwd = workspace.host.realPath(goal ? commandFolder(topic, goal) : folder);
  return { path: userFileFor(workspace, folder, 'allowed.json'), cwd };
}

/** The same goal in the repository's first work tree, for one in a worktree that has no consent of its own. */
function inheritedPlaceOf(topic: GoalFolder, goal: Goal): { path: string; cwd: string } | undefined {
  const { workspace, folder } = topic;
  const top = workTreeOf(workspace, folder);
  if (top === undefined || !isLinkedWorktree(workspace, top)) return undefined;

  const inFirst = (path: string): string =>
    join(dirname(commonGitFolderOf(workspace, top)), relative(top, path));
  return {
    path: userFileFor(workspace, inFirst(folder), 'allowed.json'),
    cwd: inFirst(commandFolder(topic, goal)),
  };
}

function commandsIn({ workspace }: GoalFolder, place: { path: string; cwd: string }): string[] {
  const { cwd, commands } = objectOf(workspace.readFromDisk(place.path)?.value);
  return cwd === place.cwd ? stringsOf(commands) : [];
}

function allowedInSandbox(topic: GoalFolder, goal: Goal): string[] {
  const own = consentPlaceOf(topic, goal);
  const path = sandboxedCopyOf(topic.workspace, own.path);
  return path === undefined ? [] : commandsIn(topic, { ...own, path });
}

/** None once the goal's commands would run in another folder. Consent given in a sandbox counts only in one. */
export function allowedCommands(topic: GoalFolder, goal: Goal): string[] {
  const { workspace } = topic;
  const sandboxed = allowedInSandbox(topic, goal);
  if (sandboxed.length > 0 && isSandboxed(workspace)) return sandboxed;

  const own = consentPlaceOf(topic, goal);
  return commandsIn(topic, workspace.host.statOf(own.path) ? own : (inheritedPlaceOf(topic, goal) ?? own));
}

export function isAllowedOnlyInSandbox(topic: GoalFolder, goal: Goal): boolean {
  return allowedInSandbox(topic, goal).length > 0 && allowedCommands(topic, goal).length === 0;
}

export function saveAllowed(topic: GoalFolder, goal: Goal | undefined, commands: readonly string[]): void {
  const { path, cwd } = consentPlaceOf(topic, goal);
  try {
    saveUserFile(topic.workspace, path, prettyJson({ cwd, commands }));
    noteEditorChange(topic, { commands: [...commands] });
  } catch (error) {
    throw new Refusal(`Consent cannot be kept in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
