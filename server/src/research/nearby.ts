// Which topic a path or a name means, and which topics lie near a place.
import { basename, dirname, join, resolve } from 'node:path';
import { trailOf } from '../goal/kept-copies';
import { discoverIn } from '../store/discovery';
import { CONFIG_NAME } from '../store/layout';
import { isTopic, topicFolderAbove } from '../store/recognise';
import type { Workspace } from '../store/workspace';
import type { Topic } from './topic';
import { knownTopics, topicAt } from './topics';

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

/** A topic's folder, from any path in it or from its name in the harness at hand. */
export function topicNamed(workspace: Workspace, given: string): string | undefined {
  const path = resolve(workspace.cwd, given);
  const exists = workspace.host.statOf(path) || workspace.files.open.has(path);
  return (
    (exists ? topicFolderAbove(workspace, path) : undefined) ??
    harnessTopics(workspace, workspace.cwd).find((folder) => basename(folder) === given) ??
    // Only the kept copies know a new topic whose goal has been wiped.
    [path, ...(basename(path) === 'goal.json' ? [dirname(path)] : [])].find(
      (folder) => workspace.host.statOf(folder) && trailOf(workspace, folder).length > 0,
    )
  );
}

/** The topic around the working folder, else its harness's, else all below it. */
export async function topicsAtHand(workspace: Workspace): Promise<string[]> {
  const { cwd, choices } = workspace;
  const near = [
    workspace.host.checkedTopic() ?? topicFolderAbove(workspace, cwd) ?? harnessTopics(workspace, cwd),
  ].flat();
  if (near.length > 0) return near;
  await discoverIn(workspace, choices.roots.length > 0 ? choices.roots : [cwd]);
  return knownTopics(workspace).map(({ folder }) => folder);
}

/** The harness at or above a folder, else the topic around it, else the folder itself. */
export function projectAround(workspace: Workspace, folder: string): string {
  const config = workspace.files.nearest(folder, CONFIG_NAME);
  return config ? dirname(config) : (topicFolderAbove(workspace, folder) ?? folder);
}
