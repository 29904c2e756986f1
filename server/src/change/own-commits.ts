// Work on the target branch itself has no merge base to set it apart. Only the reflog tells it from colleagues' work.
import type { Host } from '../base/host/host';
import { isGoalFile } from '../base/store/goal-files';
import { askGit, gitLine } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { differingNames, filesOfEntry } from './code-listing';
import type { Target } from './target';

interface ReflogEntry {
  commit: string;
  action: string;
}

const MAKES_A_COMMIT = /^(?:commit|cherry-pick|revert|am)\b/;
const ENDS_A_REBASE = /(?:\(finish\)|finished): \S+ onto (\w+)$/;

/** Newest first. */
async function readReflog(host: Host, top: string, ref: string): Promise<ReflogEntry[]> {
  const log = await gitLine(
    host,
    top,
    'log',
    '--walk-reflogs',
    '--no-show-signature',
    '--format=%H %gs',
    ref,
    '--',
  );
  return [...(log ?? '').matchAll(/^(\w+) (.*)$/gm)].map(([, commit = '', action = '']) => ({
    commit,
    action,
  }));
}

/** Newest first. */
export async function listCommits(host: Host, top: string, ...range: string[]): Promise<string[]> {
  return (await gitLine(host, top, 'rev-list', '--topo-order', ...range, '--'))?.match(/\w+/g) ?? [];
}

/** The commit that a branch stood at when this clone first knew it. */
export async function firstCommitOf(host: Host, top: string, branch: string): Promise<string | undefined> {
  return (await readReflog(host, top, branch)).at(-1)?.commit;
}

/** What this clone added to a branch after `from`: by committing, by rebasing, or by merging a branch of its own. */
async function commitsMadeOn(host: Host, top: string, branch: string, from: string): Promise<Set<string>> {
  const later = new Set([from, ...(await listCommits(host, top, `${from}..${branch}`))]);
  const entries = await readReflog(host, top, branch);
  const made: string[] = [];
  const merged = new Set<string>();

  for (const [at, { commit, action }] of entries.entries()) {
    const onto = ENDS_A_REBASE.exec(action)?.[1];
    const previous = entries[at + 1]?.commit;
    if (MAKES_A_COMMIT.test(action)) made.push(commit);
    if (onto && later.has(onto)) made.push(...(await listCommits(host, top, `${onto}..${commit}`)));
    if (action.startsWith('merge ') && previous && later.has(commit)) {
      for (const each of await listCommits(host, top, `${previous}..${commit}`)) merged.add(each);
    }
  }

  const anywhere = merged.size > 0 ? await readReflog(host, top, '--all') : [];
  const isMadeHere = ({ action }: ReflogEntry): boolean =>
    MAKES_A_COMMIT.test(action) || /\((?:pick|squash|fixup|reword|continue)\):/.test(action);
  made.push(
    ...anywhere.filter((entry) => merged.has(entry.commit) && isMadeHere(entry)).map(({ commit }) => commit),
  );
  return new Set(made.filter((commit) => commit !== from && later.has(commit)));
}

export async function isMadeOn(host: Host, top: string, branch: string, commit: string): Promise<boolean> {
  const fork = await gitLine(host, top, 'rev-parse', '--verify', '--quiet', `${commit}^`);
  return fork !== undefined && (await commitsMadeOn(host, top, branch, fork)).has(commit);
}

/** On another branch, a task's own commits on the target are those that the branch was made from. */
export async function ownCommitsOn(
  host: Host,
  top: string,
  { branch, isCheckedOut }: Target,
  from: string,
): Promise<Set<string>> {
  const made = branch === undefined ? new Set<string>() : await commitsMadeOn(host, top, branch, from);
  if (isCheckedOut || made.size === 0) return made;

  const current = await gitLine(host, top, 'symbolic-ref', '--quiet', 'HEAD');
  const first = current && (await firstCommitOf(host, top, current));
  const before = first ? await listCommits(host, top, `${from}..${first}`) : [];
  return new Set(before.filter((commit) => made.has(commit)));
}

/** How a commit changed each file: its entry before and after, or undefined for no file. */
export async function changesIn(
  workspace: Workspace,
  top: string,
  commit: string,
): Promise<{ path: string; before: string | undefined; after: string | undefined }[]> {
  const raw = await askGit(workspace, top, [
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    '--no-commit-id',
    commit,
  ]);
  const entryOf = (mode = '', id = ''): string | undefined =>
    Number(mode) === 0 ? undefined : `${mode} ${id}`;
  const changes = [];
  for (const [, oldMode, newMode, oldId, newId, path = ''] of raw.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g,
  )) {
    const before = await filesOfEntry(workspace, top, path, entryOf(oldMode, oldId));
    const after = await filesOfEntry(workspace, top, path, entryOf(newMode, newId));
    for (const each of differingNames(before, after)) {
      changes.push({ path: each, before: before.get(each), after: after.get(each) });
    }
  }
  return changes.filter(({ path }) => !isGoalFile(workspace, top, path));
}
