// Where a version's content is. A hash is proof, so any copy that has the id will do.
import { isDeepStrictEqual } from 'node:util';
import { lookUpCommittedGoal } from './committed';
import { isMinted, lookUpMerge, sidesBeingMerged } from './git-merge';
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState, type GoalState } from './goal-state';
import { goalsInGit, lastGitSearch, rememberGitSearch } from './in-git';
import { keepVersion, keptGoal } from './kept-copies';
import type { LogEvent } from './log';
import { isOnRecord } from './records';

export interface Found {
  goal: Goal;
  source: string;
}

export function findVersion(goalFolder: GoalFolder, version: string): Found | undefined {
  return goalFolder.derive(`content ${version}`, () => {
    const held = goalFolder.fileOfVersion(version);
    if (held) return { goal: held.goal, source: goalFolder.paths.shown(held.path) };
    const { workspace, folder, committed } = goalFolder;
    const inGit =
      committed?.id === version ? committed : lastGitSearch(workspace, folder)?.found.get(version);
    const goal = inGit ?? keptGoal(workspace, version);
    return goal && { goal, source: inGit ? 'git' : 'the copy that Goalpost kept' };
  });
}

export function contentOf(goalFolder: GoalFolder, version: string): Goal | undefined {
  return findVersion(goalFolder, version)?.goal;
}

/** Every version that something in the topic names. */
export function namedVersions(goalFolder: GoalFolder): string[] {
  return [
    ...new Set([
      ...goalFolder.lineage.versions,
      ...goalFolder.snapshots.keys(),
      ...goalFolder.gatheredVersions(),
    ]),
  ];
}

/** Of several copies of a version, one whose declared version is its own tells its step best. */
function bestCopies(goals: readonly Goal[]): Map<string, Goal> {
  const copies = new Map<string, Goal>();
  for (const goal of goals) {
    const chosen = copies.get(goal.id);
    if (!chosen || !isMinted(chosen)) copies.set(goal.id, goal);
  }
  return copies;
}

/** Asks git for a merge under way, the committed goal, and versions that are only named. Returns whether that was news. */
export async function searchGit(goalFolder: GoalFolder): Promise<boolean> {
  const { workspace, folder, saved, savedText, committed } = goalFolder;
  if (await lookUpMerge(workspace, folder)) return true;
  if (!goalFolder.hasRecords && (await lookUpCommittedGoal(workspace, folder, savedText))) return true;

  const earlier = lastGitSearch(workspace, folder)?.sought ?? new Set();
  const isLacking = (version: string): boolean =>
    !goalFolder.fileOfVersion(version) && version !== committed?.id;
  const wanted = goalFolder.derive('lacking', () =>
    [...namedVersions(goalFolder), saved?.declaredVersion ?? []].flat().filter(isLacking),
  );
  if (!workspace.trusted || wanted.every((version) => earlier.has(version))) return false;

  const sought = new Set([...earlier, ...wanted]);
  const { documents, incompleteReason } = await goalsInGit(workspace.host, folder);
  const goals = documents.flatMap((document) => readGoal(document) ?? []);
  const found = bestCopies(goals.filter(({ id }) => sought.has(id)));
  rememberGitSearch(workspace, folder, { sought, found, incompleteReason });
  return true;
}

/** Keeps a copy of goal.json in the user's folder, if it is the current version, for the day that it is overwritten. */
export function keepCurrentVersion(goalFolder: GoalFolder): void {
  const { workspace, folder, saved, lineage, seenVersions, snapshots, recorded } = goalFolder;
  goalFolder.derive('kept', () => {
    if (!saved || !['current', 'restamped'].includes(goalState(lineage, saved))) return;
    const onRecord = isOnRecord({ snapshots: [...snapshots.values()], recorded }, saved.id);
    keepVersion(workspace, folder, saved, seenVersions, { onRecord });
  });
}

export function lostInWords({ workspace, folder }: GoalFolder, version: string): string {
  const incompleteReason = workspace.trusted
    ? lastGitSearch(workspace, folder)?.incompleteReason
    : 'git is not searched in an untrusted workspace';
  return incompleteReason === undefined
    ? `The content of ${version} is lost: no snapshot, kept copy or git object hashes to it.`
    : `The content of ${version} was not found in a snapshot or a kept copy. It may be in git, but ${incompleteReason}.`;
}

/** Whichever side's content a person chooses, the merge is unfinished until the log has it with both parents. */
function isMergeUnfinished({ workspace, folder, log }: GoalFolder, goal: Goal): boolean {
  const sides = sidesBeingMerged(workspace, folder);
  if (!sides) return false;

  const parents = [sides.ours, sides.theirs];
  const isThisMerge = (entry: LogEvent): boolean =>
    entry.event === 'merged' &&
    entry.version === goal.id &&
    isDeepStrictEqual(
      entry.parents,
      parents.map(({ id }) => id),
    );
  // goal.json is written last, so a merge that was cut off has its line and no stamp.
  const { declaredVersion: stamp } = parents.find(({ id }) => id === goal.id) ?? { declaredVersion: goal.id };

  return !log.events.some(isThisMerge) || goal.declaredVersion !== stamp;
}

/** How goal.json stands, as the user sees it. */
export function stateOfGoal(goalFolder: GoalFolder, goal: Goal | undefined): GoalState {
  const { lineage, workspace, paths } = goalFolder;
  if (workspace.files.hasTwoDrafts(paths.goal)) return 'two drafts';

  return goal && isMergeUnfinished(goalFolder, goal) ? 'merging' : goalState(lineage, goal);
}

export function dimensionsEverUsed(goalFolder: GoalFolder): string[] {
  return goalFolder.derive('dimensions', () => [
    ...new Set(
      goalFolder.lineage.versions.flatMap((version) => contentOf(goalFolder, version)?.dimensions ?? []),
    ),
  ]);
}
