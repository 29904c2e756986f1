// The branch that a change is meant for, and the commit at which the change left it.
import { join, resolve } from 'node:path';
import { askGit, forkPoint, gitLine, ownGitFolderOf } from '../base/store/repository';
import { projectSettingsIn } from '../base/store/settings';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';

export interface Target {
  /** As people say it, such as "main". */
  name: string;
  /** Where it stands here and on each remote. */
  refs: string[];
  /** The ref of the local branch, where there is one. */
  branch: string | undefined;
  isCheckedOut: boolean;
}

export interface Base {
  target: Target;
  /** The merge base of HEAD and the target. */
  commit: string;
}

interface Branch {
  ref: string;
  /** Undefined for a local branch. */
  remote: string | undefined;
  name: string;
  isCheckedOut: boolean;
  /** What a remote's HEAD names, or what a local branch pulls from. */
  follows: string;
}

const USUAL_NAMES = ['main', 'master'];

async function listBranches(workspace: Workspace, top: string): Promise<Branch[]> {
  const format = '--format=%(HEAD)%(refname) %(symref)%(upstream)';
  const listing = await askGit(workspace, top, ['for-each-ref', format, 'refs/heads', 'refs/remotes']);
  const lines = listing.matchAll(/^(.)(refs\/(?:heads|remotes\/([^/]+))\/(\S+)) (\S*)$/gm);
  return [...lines].map(([, mark, ref = '', remote, name = '', follows = '']) => ({
    ref,
    remote,
    name,
    isCheckedOut: mark === '*',
    follows,
  }));
}

/** The HEAD of somebody's work tree is only the branch that they were on. */
async function isWorkTree({ host }: Workspace, top: string, remote: string): Promise<boolean> {
  const url = (await gitLine(host, top, 'config', `remote.${remote}.url`)) ?? '';
  return host.statOf(resolve(top, url.replace(/^file:\/\//, ''), '.git')) !== undefined;
}

async function defaultName(
  workspace: Workspace,
  top: string,
  branches: Branch[],
): Promise<string | undefined> {
  const usual = USUAL_NAMES.find((name) => branches.some((branch) => branch.name === name));
  const heads = branches.filter(({ remote, name }) => remote && name === 'HEAD');
  const head = heads.find(({ remote }) => remote === 'origin') ?? heads[0];
  const named = branches.find(({ ref }) => ref === head?.follows);
  if (!named?.remote || named.name === usual) return usual;
  return (await isWorkTree(workspace, top, named.remote)) ? usual : named.name;
}

/** `since` is taken exactly. Any other name stands for that branch both here and on the remotes. */
export async function findTarget(
  workspace: Workspace,
  top: string,
  since?: string,
): Promise<Target | undefined> {
  const branches = await listBranches(workspace, top);
  const wanted =
    since ?? projectSettingsIn(workspace, top).target ?? (await defaultName(workspace, top, branches));
  if (wanted === undefined) return undefined;

  const name = branches.find((each) => `${each.remote}/${each.name}` === wanted)?.name ?? wanted;
  const local = branches.find((each) => !each.remote && each.name === name);
  const remotes = branches.filter(
    (each) => each.remote && (each.name === name || each.ref === local?.follows),
  );
  // What is committed on the target itself and not yet pushed is a change too.
  const tips = local && !(local.isCheckedOut && remotes.length > 0) ? [local, ...remotes] : remotes;
  return {
    name: wanted,
    refs: since === undefined && tips.length > 0 ? tips.map(({ ref }) => ref) : [wanted],
    branch: local?.ref,
    isCheckedOut: local?.isCheckedOut === true,
  };
}

/** Undefined where there is no target. Its refusals are clauses. */
export async function findBase(workspace: Workspace, top: string, since?: string): Promise<Base | undefined> {
  const target = await findTarget(workspace, top, since);
  return target && { target, commit: await forkPoint(workspace, top, target.name, target.refs) };
}

/** Halfway through, the code has another branch's changes and HEAD does not. */
export function refuseMergeInProgress(workspace: Workspace, top: string): void {
  const has = (name: string): unknown => workspace.host.statOf(join(ownGitFolderOf(workspace, top), name));
  if (has('MERGE_HEAD')) throw new Refusal('a merge is in progress. Commit it, or run `git merge --abort`');
  if (has('rebase-merge') || has('rebase-apply')) {
    throw new Refusal('a rebase is in progress. Run `git rebase --continue` or `git rebase --abort`');
  }
}
