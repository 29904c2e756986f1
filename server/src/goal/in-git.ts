// Finds earlier versions of a goal in git, and remembers what was found.
import type { Host } from '../base/host/host';
import type { JsonDocument } from '../base/json/document';
import { isShallow, readBlobs } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import type { Goal } from './goal';

const MOST_COMMITS = 5000;

/** Every goal and snapshot in the index and in history, and why there may be more. Topics get renamed, so any folder will do. */
export async function goalsInGit(
  host: Host,
  folder: string,
): Promise<{ documents: JsonDocument[]; incompleteReason?: string }> {
  const paths = ['--', ':(top,glob)**/goal.json', ':(top,glob)**/goals/goal-gv-????????????.json'];
  const index = await host.git(folder, ['ls-files', '--stage', ...paths]);
  if (index.failure) {
    return { documents: [], ...(index.failure !== 'no repository' && { incompleteReason: index.message }) };
  }
  const commits = await host.git(folder, [
    'rev-list',
    '--all',
    '--reflog',
    '--full-history',
    `-n${MOST_COMMITS}`,
    ...paths,
  ]);
  // Unlike `log`, plumbing reads none of the user's settings.
  const history = await host.git(
    folder,
    ['diff-tree', '--stdin', '-r', '-m', '--root', '--no-commit-id', ...paths],
    commits.output?.toString(),
  );
  const ids = [index, history].flatMap(
    ({ output }) => output?.toString().match(/\b(?!0{40})[0-9a-f]{40,64}\b/g) ?? [],
  );
  return {
    documents: await readBlobs(host, folder, [...new Set(ids)]),
    ...((await isShallow(host, folder)) && {
      incompleteReason: 'the clone is shallow, and `git fetch --unshallow` brings the rest',
    }),
  };
}

export interface GitSearch {
  sought: ReadonlySet<string>;
  found: ReadonlyMap<string, Goal>;
  /** Why git may hold more than it gave. */
  incompleteReason: string | undefined;
}

type Answer = GitSearch & { reloads: number };

/** What git last gave for a goal's folder. It is slow to ask, so the answer stands until the next reload. */
export function lastGitSearch(workspace: Workspace, folder: string): GitSearch | undefined {
  const search = workspace.answers<Answer>('search').get(folder);
  return search?.reloads === workspace.reloads ? search : undefined;
}

export function rememberGitSearch(workspace: Workspace, folder: string, search: GitSearch): void {
  workspace.answers<Answer>('search').set(folder, { ...search, reloads: workspace.reloads });
  workspace.invalidate(folder);
}
