// Questions for git.
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../../protocol/refusal';
import type { Host } from '../host/host';
import { JsonDocument } from '../json/document';
import { ancestors, isWithin } from './paths';
import type { Workspace } from './workspace';

/** The contents of some objects, in the same order. Undefined for one that git lacks. */
export async function readObjects(
  host: Host,
  folder: string,
  names: readonly string[],
): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const { output } = await host.git(folder, ['cat-file', '--batch'], `${names.join('\n')}\n`);
  const contents: (Buffer | undefined)[] = [];
  for (let at = 0; output && at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const size = /^\w+ \w+ (\d+)$/.exec(output.toString('utf8', at, start - 1))?.[1];
    contents.push(size === undefined ? undefined : output.subarray(start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return contents;
}

/** The same as documents. One that git lacks is empty. */
export async function readBlobs(
  host: Host,
  folder: string,
  names: readonly string[],
): Promise<JsonDocument[]> {
  const contents = await readObjects(host, folder, names);
  return contents.map((bytes) => new JsonDocument(bytes?.toString() ?? '', Infinity));
}

/** The one line that git answers with. Undefined where it cannot. */
export async function gitLine(host: Host, folder: string, ...args: string[]): Promise<string | undefined> {
  return (await host.git(folder, args)).output?.toString().trim();
}

export async function isShallow(host: Host, folder: string): Promise<boolean> {
  return (await gitLine(host, folder, 'rev-parse', '--is-shallow-repository')) === 'true';
}

/** The top of the work tree that a folder is in. */
export function workTreeOf({ host }: Workspace, folder: string): string | undefined {
  return ancestors(folder).find((above) => host.statOf(join(above, '.git')));
}

export function ownGitFolderOf(workspace: Workspace, top: string): string {
  const marker = join(top, '.git');
  const pointer = /^gitdir: (.+)/.exec(workspace.readFromDisk(marker)?.text ?? '')?.[1];
  return pointer === undefined ? marker : resolve(top, pointer);
}

/** The folder that all of a repository's work trees share. It is read from git's own files, so it never waits. */
export function commonGitFolderOf(workspace: Workspace, top: string): string {
  const { host } = workspace;
  const own = ownGitFolderOf(workspace, top);
  return host.realPath(resolve(own, workspace.readFromDisk(join(own, 'commondir'))?.text.trim() ?? '.'));
}

export function isLinkedWorktree(workspace: Workspace, top: string): boolean {
  const pointer = workspace.readFromDisk(join(top, '.git'))?.text ?? '';
  return /^gitdir: .*[\\/]worktrees[\\/][^\\/]+$/.test(pointer.trim());
}

/** A worktree that lies inside another is other work. */
export function isInOtherWorktree(workspace: Workspace, top: string, folder: string): boolean {
  const own = workTreeOf(workspace, folder);
  return own !== undefined && own !== top && isWithin(own, top) && isLinkedWorktree(workspace, own);
}

/** The commit, and whether anything but Goalpost's own records of the topic differs from it. */
export async function gitStateOf(
  { host, trusted }: Workspace,
  folder: string,
): Promise<{ commit: string | null; clean: boolean } | null> {
  const own = [':!proofs', ':!goals', ':!.run-lock*'];
  const status = trusted
    ? await host.git(folder, ['status', '--porcelain', '--untracked-files=normal', '--', ':/', ...own])
    : undefined;
  if (!status?.output) return null;
  const commit = (await gitLine(host, folder, 'rev-parse', '--verify', 'HEAD')) ?? null;
  return { commit, clean: status.output.length === 0 };
}

/** What git printed. Where it could not answer, the refusal says why. */
export async function askGit({ host, trusted }: Workspace, folder: string, args: string[]): Promise<string> {
  const answer = trusted ? await host.git(folder, args) : undefined;
  if (answer?.output) return answer.output.toString();
  throw new Refusal(`This needs git, but ${answer?.message ?? 'git is not run in an untrusted workspace'}.`);
}

/** Where this branch left a ref. Comparing with the ref itself would blame a branch for being behind. */
export const UNSHALLOW = 'Run `git fetch --unshallow`, or check out with `fetch-depth: 0`';

export async function hasCommit(host: Host, folder: string, ref: string): Promise<boolean> {
  return (await gitLine(host, folder, 'cat-file', '-e', '--end-of-options', `${ref}^{commit}`)) !== undefined;
}

/**
 * Where this branch left another, which stands at `refs`. Comparing with the other's tip would blame a branch
 * for being behind. The refusal is a clause.
 */
export async function forkPoint(
  workspace: Workspace,
  folder: string,
  name: string,
  refs = [name],
): Promise<string> {
  const { host, trusted } = workspace;
  const base = trusted && (await gitLine(host, folder, 'merge-base', '--end-of-options', 'HEAD', ...refs));
  if (base) return base;

  await askGit(workspace, folder, ['rev-parse', '--git-dir']);
  const isKnown = await hasCommit(host, folder, refs[0] ?? name);
  const cause = `git knows no commit ${isKnown ? 'shared by HEAD and ' : ''}${JSON.stringify(name)} in ${folder}`;
  if (await isShallow(host, folder)) throw new Refusal(`${cause}. The clone is shallow. ${UNSHALLOW}`);
  const wayOn = isKnown ? 'They have no common history, so name' : 'Fetch it, or name';
  throw new Refusal(`${cause}. ${wayOn} another branch with --since, or as "target" in goalpost.config.json`);
}

/** The latest commit on this branch that brought a file in. Undefined where HEAD has no such file. */
export async function commitThatAdded({ host }: Workspace, path: string): Promise<string | undefined> {
  const folder = dirname(path);
  const name = `./${basename(path)}`;
  // Looking for a file that was never added would walk the whole history.
  if ((await gitLine(host, folder, 'cat-file', '-e', `HEAD:${name}`)) === undefined) return undefined;

  const asWritten = ['--no-follow', '--no-renames', '--no-show-signature', '--format=%H'];
  const added = await gitLine(host, folder, 'log', '-1', '--diff-filter=A', ...asWritten, '--', name);
  // A merge that adds a file does not show it.
  return added || 'HEAD';
}
