import { readGoal, type Goal } from '../goal/goal';
import { goalsInGit } from './git';
import { keptGoal } from './kept';
import type { Topic } from './topic';

export interface Found {
  goal: Goal;
  source: string;
}

/** Finds a version by its hash: in the topic, among the kept copies, or in git. */
export async function findVersion(topic: Topic, version: string): Promise<Found | undefined> {
  const { workspace } = topic;
  const held = topic.held(version);
  if (held) return { goal: held.goal, source: topic.paths.shown(held.path) };
  const kept = keptGoal(workspace, version);
  if (kept) return { goal: kept, source: 'the copy that Goalpost kept' };
  if (!workspace.trusted) return undefined;
  const goals = await workspace.derive(`git ${topic.folder}`, async () =>
    (await goalsInGit(topic.folder)).flatMap((document) => readGoal(document) ?? []),
  );
  const matches = goals.filter(({ id }) => id === version);
  const goal = matches.find(({ stamp }) => (stamp ?? version) === version) ?? matches[0];
  return goal && { goal, source: 'git' };
}

export function lostInWords(topic: Topic, version: string): string {
  const untrusted = topic.workspace.trusted ? '' : ' (git is not searched in an untrusted workspace)';
  return `The content of ${version} is lost: no snapshot, kept copy or git object hashes to it${untrusted}.`;
}
