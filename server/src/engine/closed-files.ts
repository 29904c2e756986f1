// Chooses the closed files that an editor reports on, without reading every finding again.
import { basename, dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { JsonDocument } from '../base/json/document';
import { unreadable } from '../base/json/faults';
import { discoverRoots } from '../base/store/discovery';
import { isFindingName } from '../base/store/layout';
import { isWithin } from '../base/store/paths';
import { isTopic } from '../base/store/recognise';
import { settingsPath } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import { findingSchema, type OwnSchema } from '../goal/own-schemas';
import { receiptFault, receiptsOf } from '../goal/proof/receipts';
import { knownTopics } from '../goal/topics';
import { keepCurrentVersion, searchGit } from '../goal/versions';
import { oddityOf, type Finding } from '../kinds/research/finding';
import { foreignTargets } from '../kinds/research/links';
import type { Topic } from '../kinds/research/topic';

const MOST_FINDINGS = 200;

/** A finding is a new object whenever its file changes. */
const judged = new WeakMap<Finding, { schema: OwnSchema; passes: boolean }>();

async function failingSchema(topic: Topic): Promise<Finding[]> {
  const schema = topic.corpus?.findings.length ? findingSchema(topic) : undefined;
  const failing: Finding[] = [];
  let read = 0;
  for (const finding of schema?.validate ? (topic.corpus?.findings ?? []) : []) {
    if (schema && judged.get(finding)?.schema !== schema) {
      if (++read % 50 === 0) await setImmediate();
      judged.set(finding, {
        schema,
        passes: schema.validate?.(topic.workspace.files.peek(topic.pathOf(finding))?.value) === true,
      });
    }
    if (!judged.get(finding)?.passes) failing.push(finding);
  }
  return failing;
}

async function suspectFilesIn(topic: Topic): Promise<(string | undefined)[]> {
  const { workspace, paths, entries = [], lineage } = topic;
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
    topic.corpus?.findings.filter(({ targets }) => targets.some((id) => foreignTargets(topic).has(id))) ?? [];
  const findings = [
    ...odd,
    ...(await failingSchema(topic)),
    ...linking,
    ...[...(topic.corpus?.duplicates.values() ?? [])].flat(),
  ].slice(0, MOST_FINDINGS);
  const beside = workspace.files
    .list(topic.folder)
    .filter(isFindingName)
    .map((name) => join(topic.folder, name));
  return [
    ...beside.filter((path) => path !== paths.index).slice(0, MOST_FINDINGS),
    ...[...topic.snapshots.values()]
      .filter(({ named, goal }) => goal?.id !== named || goal.supersedes === named)
      .map(({ path }) => path),
    ...members,
    ...receiptsOf(topic)
      .filter((receipt) => receiptFault(topic, receipt))
      .map(({ path }) => path),
    ...findings.map((finding) => topic.pathOf(finding)),
    paths.goal,
    topic.config?.path,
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
    for (const path of await topic.derive('doubtful', () => suspectFilesIn(topic))) {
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
