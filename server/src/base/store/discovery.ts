// Searches folders for topics, plans and governors.
import { basename, dirname, resolve } from 'node:path';
import { LIKELY_FILES } from '../../protocol/recognition';
import { isGovernorFolder } from './layout';
import { isTopic } from './recognise';
import type { Discovery, Workspace } from './workspace';

const PATTERNS = [
  ...LIKELY_FILES,
  '**/goals/lineage.jsonl',
  '**/{mission,team}.json',
  '**/.harnery/{governors,supervisors}/*/plans/*/{proposal,request}.json',
];

export async function discoverIn(workspace: Workspace, roots = workspace.choices.roots): Promise<Discovery> {
  const walks = await Promise.all(
    roots.map((root) => workspace.host.walk(root, PATTERNS, ['**/findings/**'])),
  );
  const discovery: Discovery = {
    candidates: [],
    governors: [],
    folders: walks.flatMap(({ folders }) => folders),
  };
  for (const path of new Set(walks.flatMap(({ files }) => files))) {
    const governor = [dirname(path), resolve(path, '../../..')].find(isGovernorFolder);
    if (governor && !discovery.governors.includes(governor)) discovery.governors.push(governor);
    const topic = { 'goal.json': dirname(path), 'lineage.jsonl': resolve(path, '../..') }[basename(path)];
    if (topic !== undefined && isTopic(workspace, topic)) workspace.seenTopics.add(topic);
    else if (!governor || basename(path) === 'proposal.json') discovery.candidates.push(path);
  }
  return discovery;
}

/** What is below the roots, searched for once until something comes or goes. Topics go to `seenTopics`. */
export function discoverRoots(workspace: Workspace): Promise<Discovery> {
  workspace.discovery ??= discoverIn(workspace);
  return workspace.discovery;
}
