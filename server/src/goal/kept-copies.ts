// Copies of each version seen, in the user's folder, for the day that goal.json is overwritten.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ignoreIoErrors } from '../base/host/errors';
import { arrayOf, objectOf } from '../base/json/values';
import { userFileFor } from '../base/store/user-folder';
import type { Workspace } from '../base/store/workspace';
import { readGoal, revisionOf, versionIdOf, type Goal } from './goal';
import type { SeenVersion } from './records';

const MOST_SEEN = 20;

function versionPaths({ host, keptCopies }: Workspace, version: string): string[] {
  return [join(host.stateFolder(), 'versions'), keptCopies ?? []]
    .flat()
    .map((folder) => join(folder, `${version}.json`));
}

function goalAt(workspace: Workspace, path: string, version: string): Goal | undefined {
  const document = workspace.readFromDisk(path);
  const goal = document && readGoal(document);
  return goal?.id === version ? goal : undefined;
}

export function keptGoal(workspace: Workspace, version: string): Goal | undefined {
  return versionPaths(workspace, version)
    .map((path) => goalAt(workspace, path, version))
    .find(Boolean);
}

/** The versions that a topic's goal.json has been seen to hold, oldest first. */
export function versionsSeenIn(workspace: Workspace, folder: string): SeenVersion[] {
  const entries = arrayOf(workspace.readFromDisk(userFileFor(workspace, folder, 'trail.json'))?.value);
  return entries.map(objectOf).flatMap(({ version, supersedes, revision, inUse, onRecord }) => {
    const id = versionIdOf(version);
    if (!id) return [];
    return {
      version: id,
      supersedes: versionIdOf(supersedes) ?? null,
      revision: revisionOf(revision),
      inUse: inUse === true,
      onRecord: onRecord === true,
    };
  });
}

/** Keeps a version and notes it as the last seen. Reading must work where the state folder cannot be written. */
export function keepVersion(
  workspace: Workspace,
  folder: string,
  goal: Goal,
  seenVersions: readonly SeenVersion[],
  { inUse = false, onRecord = false } = {},
): void {
  const { id: version, supersedes, revision, declaredVersion, document } = goal;
  const again = seenVersions.findIndex((seen) => seen.version === version);
  const next = [
    ...(again < 0 ? seenVersions.slice(1 - MOST_SEEN) : seenVersions.slice(0, again)),
    {
      version,
      supersedes,
      revision,
      inUse: inUse || declaredVersion !== undefined || seenVersions[again]?.inUse === true,
      onRecord,
    },
  ];
  for (const path of versionPaths(workspace, version)) {
    if (!goalAt(workspace, path, version)) ignoreIoErrors(() => workspace.host.save(path, document.source));
  }
  if (!isDeepStrictEqual(next, seenVersions)) {
    ignoreIoErrors(() =>
      workspace.host.save(userFileFor(workspace, folder, 'trail.json'), JSON.stringify(next)),
    );
  }
}
