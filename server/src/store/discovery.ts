import { basename, dirname, resolve } from 'node:path';
import { LIKELY_FILES } from '../protocol/recognition';
import { isGovernorFolder } from './layout';
import { isTopic } from './recognise';
import type { Workspace } from './workspace';

export interface Discovery {
  /** Files whose names suggest a plan, a policy or a config. Their content has yet to confirm it. */
  candidates: string[];
  governors: string[];
  /** Every folder in which one of those could turn up. */
  folders: string[];
}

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
