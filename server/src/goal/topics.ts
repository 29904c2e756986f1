// Gets a topic from a workspace. Getting one writes nothing.
import { dirname, isAbsolute } from 'node:path';
import { isTopic, topicFolderAbove } from '../base/store/recognise';
import type { Workspace } from '../base/store/workspace';
import type { GoalFolder } from './goal-folder';
import { findingsIn, kinds } from './kind';
import { searchGit } from './versions';

export function topicAt(workspace: Workspace, folder: string): GoalFolder {
  workspace.seenTopics.add(folder);
  return workspace.derive('topic', () => kinds().open(workspace, folder), folder);
}

export function knownTopics(workspace: Workspace): GoalFolder[] {
  return [...workspace.seenTopics]
    .filter((folder) => isTopic(workspace, folder))
    .sort()
    .map((folder) => topicAt(workspace, folder));
}

export function topicAround(workspace: Workspace, key: string): GoalFolder | undefined {
  const folder = isAbsolute(key) ? topicFolderAbove(workspace, dirname(key)) : undefined;
  return folder === undefined ? undefined : topicAt(workspace, folder);
}

/** The topic once all its findings are read, unless the user cancels, and git has been asked for what it lacks. */
export async function loadTopic(workspace: Workspace, folder: string): Promise<GoalFolder> {
  for (;;) {
    const topic = topicAt(workspace, folder);
    const findings = findingsIn(topic);
    if (findings?.isLoaded !== false && !(await searchGit(topic))) return topic;
    if ((await findings?.load()) === false) return topicAt(workspace, folder);
  }
}
