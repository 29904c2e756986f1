import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { oddityOf } from '../goal/finding';
import { discover } from './discovery';
import { isFindingName, isWithin } from './layout';
import { settingsPath } from './severities';
import { knownTopics, type Topic } from './topic';
import type { Workspace } from './workspace';

const MOST_FINDINGS = 200;

async function suspectsIn(topic: Topic): Promise<(string | undefined)[]> {
  const { workspace, paths, index, lineage } = topic;
  const members: string[] = [];
  for (const version of topic.recorded) {
    await setImmediate();
    if (topic.membersFile(version)?.fault !== undefined || version === lineage.current)
      members.push(paths.members(version));
  }
  const now = workspace.now();
  const odd = (index.entries ?? []).filter(
    ({ trouble, finding }) =>
      trouble !== undefined || (finding?.attempted !== undefined && oddityOf(finding.attempted, now)),
  );
  const findings = [...odd, ...[...(topic.corpus?.duplicates.values() ?? [])].flat()].slice(0, MOST_FINDINGS);
  const beside = workspace.files
    .list(topic.folder)
    .filter(isFindingName)
    .map((name) => join(topic.folder, name));
  return [
    ...beside.filter((path) => path !== paths.index).slice(0, MOST_FINDINGS),
    ...topic.snapshots
      .filter(({ named, goal }) => goal?.id !== named || goal.supersedes === named)
      .map(({ path }) => path),
    ...members,
    ...findings.map((finding) => topic.pathOf(finding)),
    paths.goal,
    topic.config?.path,
    settingsPath(workspace, paths.goal),
  ];
}

/** The closed files that an editor reports on: goals, plans, and whatever the index already doubts. */
export async function worthChecking(workspace: Workspace): Promise<Set<string>> {
  const paths = new Set((await discover(workspace)).candidates);
  for (const topic of knownTopics(workspace)) {
    if (!workspace.roots.some((root) => isWithin(topic.folder, root))) continue;
    for (const path of await suspectsIn(topic)) if (path !== undefined) paths.add(path);
  }
  return paths;
}
