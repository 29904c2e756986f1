// Chooses the closed files that an editor reports on.
import { basename, dirname } from 'node:path';
import { JsonDocument } from '../base/json/document';
import { unreadable } from '../base/json/faults';
import { discoverRoots } from '../base/store/discovery';
import { isWithin } from '../base/store/paths';
import { isTopic } from '../base/store/recognise';
import { settingsPath } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import type { GoalFolder } from '../goal/goal-folder';
import { findingsIn } from '../goal/kind';
import { receiptFault, receiptsOf } from '../goal/proof/receipts';
import { knownTopics } from '../goal/topics';
import { keepCurrentVersion, searchGit } from '../goal/versions';

async function filesToCheckIn(topic: GoalFolder): Promise<(string | undefined)[]> {
  const { workspace, paths, snapshots } = topic;
  const damaged = [
    ...[...snapshots.values()].filter(({ named, goal }) => goal?.id !== named || goal.supersedes === named),
    ...receiptsOf(topic).filter((receipt) => receiptFault(topic, receipt)),
  ];

  return [
    ...((await findingsIn(topic)?.suspectFiles()) ?? []),
    ...damaged.map(({ path }) => path),
    paths.goal,
    settingsPath(workspace, paths.goal),
  ];
}

/** The closed files that an editor reports on: goals, plans, and whatever the index already doubts. */
export async function closedFilesToCheck(workspace: Workspace): Promise<Set<string>> {
  const paths = new Set((await discoverRoots(workspace)).candidates);
  for (const topic of knownTopics(workspace)) {
    keepCurrentVersion(topic);
    await searchGit(topic);
    if (!workspace.choices.roots.some((root) => isWithin(topic.folder, root))) continue;
    for (const path of await topic.derive('doubtful', () => filesToCheckIn(topic))) {
      if (path !== undefined) paths.add(path);
    }
  }
  return paths;
}

/** A file's text. A topic whose goal.json is gone gets an empty one, so that the loss has somewhere to be reported. */
export function documentOrAbsence(workspace: Workspace, path: string): JsonDocument | undefined {
  const document = workspace.files.peek(path);
  const isLost = !document && basename(path) === 'goal.json' && isTopic(workspace, dirname(path));
  return isLost ? JsonDocument.refused(unreadable('The file is missing. Restore brings it back.')) : document;
}
