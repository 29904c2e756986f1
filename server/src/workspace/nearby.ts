import { dirname, join } from 'node:path';
import { CONFIG_NAME } from './layout';
import { isTopic, topicFolderAbove } from './recognise';
import { knownTopics, topicAt, type Topic } from './topic';
import type { Workspace } from './workspace';

/** The topics of the harness at or above a folder. */
export function harnessTopics(workspace: Workspace, folder: string): string[] {
  const config = workspace.files.nearest(folder, CONFIG_NAME);
  const reports = join(config === undefined ? folder : dirname(config), 'reports');
  return workspace.files
    .list(reports)
    .map((name) => join(reports, name))
    .filter((topic) => isTopic(workspace, topic));
}

/** The topics that a file could be speaking of: its own, then its harness's, then any other known. */
export function topicsNear(workspace: Workspace, folder: string | undefined): Topic[] {
  const near =
    folder === undefined
      ? []
      : [topicFolderAbove(workspace, folder) ?? [], harnessTopics(workspace, folder)].flat();
  return [...new Set([...near.map((topic) => topicAt(workspace, topic)), ...knownTopics(workspace)])];
}
