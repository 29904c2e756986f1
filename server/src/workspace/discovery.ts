import { basename, dirname, resolve } from 'node:path';

import { LIKELY_FILES } from '../shared/marks';
import { isGovernorFolder } from './layout';
import { isTopic } from './recognise';
import type { Discovery, Workspace } from './workspace';

/** Git's ignore rules are not applied: governors are usually ignored, and must be found all the same. */
export async function filesBelow(
  folder: string,
  patterns: readonly string[],
  ignored: readonly string[] = [],
): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const ignore = ['**/node_modules/**', '**/.git/**', ...ignored];
  const found = await glob(patterns, {
    cwd: folder,
    dot: true,
    followSymbolicLinks: false,
    expandDirectories: false,
    ignore,
  });
  return found.map((path) => resolve(folder, path)).sort();
}

/** Searches the workspace's folders, once until `discovery` is cleared. Topics go to `seenTopics`. */
export function discover(workspace: Workspace): Promise<Discovery> {
  return (workspace.discovery ??= search(workspace));
}

async function search(workspace: Workspace): Promise<Discovery> {
  const patterns = [...LIKELY_FILES, '**/.harnery/{governors,supervisors}/*/plans/*/{proposal,request}.json'];
  const paths = (
    await Promise.all(workspace.roots.map((root) => filesBelow(root, patterns, ['**/findings/**'])))
  ).flat();
  const discovery: Discovery = { candidates: [], governors: [] };
  for (const path of new Set(paths)) {
    const governor = [dirname(path), resolve(path, '../../..')].find(isGovernorFolder);
    if (governor && !discovery.governors.includes(governor)) discovery.governors.push(governor);
    if (basename(path) === 'goal.json' && isTopic(workspace, dirname(path)))
      workspace.seenTopics.add(dirname(path));
    else if (!governor || basename(path) === 'proposal.json') discovery.candidates.push(path);
  }
  return discovery;
}
