// Where a version's content is. A hash is proof, so any copy that has the id will do.
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState, type GoalState } from './goal-state';
import { goalsInGit, lastGitSearch, rememberGitSearch } from './in-git';
import { keptGoal } from './kept-copies';

export interface Found {
  goal: Goal;
  source: string;
}

export function findVersion(goalFolder: GoalFolder, version: string): Found | undefined {
  return goalFolder.derive(`content ${version}`, () => {
    const held = goalFolder.held(version);
    if (held) return { goal: held.goal, source: goalFolder.paths.shown(held.path) };
    const inGit = lastGitSearch(goalFolder.workspace, goalFolder.folder)?.found.get(version);
    const goal = inGit ?? keptGoal(goalFolder.workspace, version);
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

/** Asks git for the versions that the topic names and does not hold. Returns whether it had to. */
export async function searchGit(goalFolder: GoalFolder): Promise<boolean> {
  const { workspace, folder } = goalFolder;
  const earlier = lastGitSearch(workspace, folder)?.sought ?? new Set();
  const wanted = goalFolder.derive('unheld', () =>
    [...namedVersions(goalFolder), goalFolder.saved?.declaredVersion ?? []]
      .flat()
      .filter((version) => !goalFolder.held(version)),
  );
  if (!workspace.trusted || wanted.every((version) => earlier.has(version))) return false;
  const sought = new Set([...earlier, ...wanted]);
  const { documents, incompleteReason } = await goalsInGit(workspace.host, folder);
  const found = new Map<string, Goal>();
  for (const goal of documents.flatMap((document) => readGoal(document) ?? []))
    if (
      sought.has(goal.id) &&
      (found.get(goal.id)?.declaredVersion ?? (found.has(goal.id) && goal.id)) !== goal.id
    )
      found.set(goal.id, goal);
  rememberGitSearch(workspace, folder, { sought, found, incompleteReason });
  return true;
}

export function lostInWords({ workspace, folder }: GoalFolder, version: string): string {
  const incompleteReason = workspace.trusted
    ? lastGitSearch(workspace, folder)?.incompleteReason
    : 'git is not searched in an untrusted workspace';
  return incompleteReason === undefined
    ? `The content of ${version} is lost: no snapshot, kept copy or git object hashes to it.`
    : `The content of ${version} was not found in a snapshot or a kept copy. It may be in git, but ${incompleteReason}.`;
}

/** How goal.json stands, as the user sees it. */
export function stateOfGoal(goalFolder: GoalFolder, goal: Goal | undefined): GoalState {
  return goalState(goalFolder.lineage, goal, goalFolder.workspace.files.hasTwoDrafts(goalFolder.paths.goal));
}

export function dimensionsEverUsed(goalFolder: GoalFolder): string[] {
  return goalFolder.derive('dimensions', () => [
    ...new Set(
      goalFolder.lineage.versions.flatMap((version) => contentOf(goalFolder, version)?.dimensions ?? []),
    ),
  ]);
}
