// Where a version's content is. A hash is proof, so any copy that has the id will do.
import type { Topic } from '../research/topic';
import { goalsInGit } from '../store/repository';
import { keptGoal } from '../write/kept-copies';
import { readGoal, type Goal } from './goal';
import { goalState, type GoalState } from './goal-state';

export interface Found {
  goal: Goal;
  source: string;
}

export function findVersion(topic: Topic, version: string): Found | undefined {
  return topic.derive(`content ${version}`, () => {
    const held = topic.held(version);
    if (held) return { goal: held.goal, source: topic.paths.shown(held.path) };
    const inGit = topic.workspace.searchOf(topic.folder)?.found.get(version);
    const goal = inGit ?? keptGoal(topic.workspace, version);
    return goal && { goal, source: inGit ? 'git' : 'the copy that Goalpost kept' };
  });
}

export function contentOf(topic: Topic, version: string): Goal | undefined {
  return findVersion(topic, version)?.goal;
}

/** Every version that something in the topic names. */
export function namedVersions(topic: Topic): string[] {
  return [...new Set([...topic.lineage.versions, ...topic.snapshots.keys(), ...topic.gatheredVersions()])];
}

/** Asks git for the versions that the topic names and does not hold. Returns whether it had to. */
export async function searchGit(topic: Topic): Promise<boolean> {
  const { workspace, folder } = topic;
  const earlier = workspace.searchOf(folder)?.sought ?? new Set();
  const wanted = topic.derive('unheld', () =>
    [...namedVersions(topic), topic.saved?.stamp ?? []].flat().filter((version) => !topic.held(version)),
  );
  if (!workspace.trusted || wanted.every((version) => earlier.has(version))) return false;
  const sought = new Set([...earlier, ...wanted]);
  const { documents, hindrance } = await goalsInGit(workspace.host, folder);
  const found = new Map<string, Goal>();
  for (const goal of documents.flatMap((document) => readGoal(document) ?? []))
    if (sought.has(goal.id) && (found.get(goal.id)?.stamp ?? (found.has(goal.id) && goal.id)) !== goal.id)
      found.set(goal.id, goal);
  workspace.searched(folder, { sought, found, hindrance });
  return true;
}

export function lostInWords({ workspace, folder }: Topic, version: string): string {
  const hindrance = workspace.trusted
    ? workspace.searchOf(folder)?.hindrance
    : 'git is not searched in an untrusted workspace';
  return hindrance === undefined
    ? `The content of ${version} is lost: no snapshot, kept copy or git object hashes to it.`
    : `The content of ${version} was not found in a snapshot or a kept copy. It may be in git, but ${hindrance}.`;
}

/** How goal.json stands, as the user sees it. */
export function stateOfGoal(topic: Topic, goal: Goal | undefined): GoalState {
  return goalState(topic.lineage, goal, topic.workspace.files.hasTwoDrafts(topic.paths.goal));
}

export function dimensionsEverUsed(topic: Topic): string[] {
  return topic.derive('dimensions', () => [
    ...new Set(topic.lineage.versions.flatMap((version) => contentOf(topic, version)?.dimensions ?? [])),
  ]);
}
