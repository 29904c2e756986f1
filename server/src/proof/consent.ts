// A goal may come from a stranger. Consent to its commands is kept outside the workspace, by their exact text.
import { dirname, join } from 'node:path';
import { commandFolder, recordedFolderOf } from '../checks/command-folder';
import { taskOf, type Goal } from '../goal/goal';
import { causeOf } from '../host/errors';
import { objectOf, prettyJson, stringsOf } from '../json/values';
import { Refusal } from '../protocol/refusal';
import type { Topic } from '../research/topic';
import { commonGitFolderOf, workTreeOf } from '../store/repository';
import { userFileFor } from '../store/user-folder';

/** Where consent is kept, and the folder that it is for. A task's is the same in every worktree. */
function consentPlaceOf(topic: Topic, goal: Goal | undefined): { path: string; cwd: string } {
  const { workspace, folder, name } = topic;
  const top = workTreeOf(workspace, folder);
  if (goal && taskOf(goal) && top !== undefined) {
    const path = userFileFor(workspace, commonGitFolderOf(workspace, top), join('allowed', `${name}.json`));
    return { path, cwd: recordedFolderOf(goal) ?? '.' };
  }
  const cwd = workspace.host.realPath(goal ? commandFolder(topic, goal) : folder);
  return { path: userFileFor(workspace, folder, 'allowed.json'), cwd };
}

/** None once the goal's commands would run in another folder. */
export function allowedCommands(topic: Topic, goal: Goal): string[] {
  const place = consentPlaceOf(topic, goal);
  const { cwd, commands } = objectOf(topic.workspace.readFromDisk(place.path)?.value);
  return cwd === place.cwd ? stringsOf(commands) : [];
}

export function saveAllowed(topic: Topic, goal: Goal | undefined, commands: readonly string[]): void {
  const { path, cwd } = consentPlaceOf(topic, goal);
  try {
    topic.workspace.host.save(path, prettyJson({ cwd, commands }));
  } catch (error) {
    throw new Refusal(`Consent cannot be kept in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
