// Gets a topic from a workspace. Getting one writes nothing.
import { dirname, isAbsolute } from 'node:path';
import { isTopic, topicFolderAbove } from '../base/store/recognise';
import type { Workspace } from '../base/store/workspace';
import { Topic } from '../kinds/research/topic';
import { searchGit } from './versions';

export function topicAt(workspace: Workspace, folder: string): Topic {
  workspace.seenTopics.add(folder);
  return workspace.derive('topic', () => new Topic(workspace, folder), folder);
}

export function knownTopics(workspace: Workspace): Topic[] {
  return [...workspace.seenTopics]
    .filter((folder) => isTopic(workspace, folder))
    .sort()
    .map((folder) => topicAt(workspace, folder));
}

export function topicAround(workspace: Workspace, key: string): Topic | undefined {
  const folder = isAbsolute(key) ? topicFolderAbove(workspace, dirname(key)) : undefined;
  return folder === undefined ? undefined : topicAt(workspace, folder);
}

/** The topic once all its findings are read, unless the user cancels, and git has been asked for what it lacks. */
export async function loadTopic(workspace: Workspace, folder: string): Promise<Topic> {
  for (;;) {
    const topic = topicAt(workspace, folder);
    const indexes = [topic.index, ...topic.setAsideFolders.map(({ index }) => index)];
    if (topic.isLoaded && !(await searchGit(topic))) return topic;
    for (const index of indexes) await index.complete();
    if (indexes.some(({ paused }) => paused)) return topicAt(workspace, folder);
  }
}
