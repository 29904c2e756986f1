// The closed files of a topic that an editor should check, chosen without reading every finding again.
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isFindingName } from '../../base/store/layout';
import { oddityOf } from './finding';
import { foreignTargets } from './links';
import { failingSchema } from './schema';
import type { Topic } from './topic';

const MOST_FINDINGS = 200;

export async function suspectFilesIn(topic: Topic): Promise<string[]> {
  const { workspace, paths, entries = [], lineage, corpus } = topic;
  const members: string[] = [];
  for (const version of topic.recorded) {
    await setImmediate();
    if (topic.membersFile(version)?.fault !== undefined || version === lineage.current) {
      members.push(paths.members(version));
    }
  }

  const now = workspace.now();
  const odd = entries.filter(
    ({ problem, finding }) =>
      problem !== undefined || (finding?.attempted !== undefined && oddityOf(finding.attempted, now)),
  );
  const linking =
    corpus?.findings.filter(({ targets }) => targets.some((id) => foreignTargets(topic).has(id))) ?? [];
  const repeated = [...(corpus?.duplicates.values() ?? [])].flat();
  const findings = [...odd, ...(await failingSchema(topic)), ...linking, ...repeated].slice(0, MOST_FINDINGS);
  const beside = workspace.files
    .list(topic.folder)
    .filter(isFindingName)
    .map((name) => join(topic.folder, name));

  return [
    ...beside.filter((path) => path !== paths.index).slice(0, MOST_FINDINGS),
    ...members,
    ...findings.map((finding) => topic.pathOf(finding)),
    ...(topic.config ? [topic.config.path] : []),
  ];
}
