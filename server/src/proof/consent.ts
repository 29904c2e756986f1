// A goal may come from a stranger. Consent to its commands is kept outside the workspace, by their exact text.
import { dirname } from 'node:path';
import { commandFolder } from '../checks/command-folder';
import type { Goal } from '../goal/goal';
import { causeOf } from '../host/errors';
import { objectOf, prettyJson, stringsOf } from '../json/values';
import { Refusal } from '../protocol/refusal';
import type { Topic } from '../research/topic';
import { userFileFor } from '../store/user-folder';

function consentFileOf({ workspace, folder }: Topic): string {
  return userFileFor(workspace, folder, 'allowed.json');
}

/** None once the goal's commands would run in another folder. */
export function allowedCommands(topic: Topic, goal: Goal): string[] {
  const { workspace } = topic;
  const { cwd, commands } = objectOf(workspace.readFromDisk(consentFileOf(topic))?.value);
  const isSameFolder = cwd === workspace.host.realPath(commandFolder(topic, goal));
  return isSameFolder ? stringsOf(commands) : [];
}

/** `directory` is where they run. */
export function saveAllowed(topic: Topic, directory: string, commands: readonly string[]): void {
  const { host } = topic.workspace;
  const path = consentFileOf(topic);
  try {
    host.save(path, prettyJson({ cwd: host.realPath(directory), commands }));
  } catch (error) {
    throw new Refusal(`Consent cannot be kept in ${dirname(path)}: ${causeOf(error)}.`);
  }
}
