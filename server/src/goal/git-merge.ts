// A merge, rebase or cherry-pick that git has stopped in, and the two goals that it is joining.
import { join } from 'node:path';
import { gitLine, ownGitFolderOf, readBlobs, workTreeOf } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { readGoal, type Goal } from './goal';

/** What git leaves in its folder for as long as it has stopped, however it stores its refs. */
const STOP_FILES = ['MERGE_HEAD', 'MERGE_MSG', 'rebase-merge', 'rebase-apply'];

/** Differs from one stop to the next, and is undefined while there is none. This never waits. */
function stopRevision(workspace: Workspace, folder: string): string | undefined {
  const top = workTreeOf(workspace, folder);
  if (top === undefined) return undefined;

  const gitFolder = ownGitFolderOf(workspace, top);
  const revisions = STOP_FILES.map((name) => workspace.host.fileRevisionOf(join(gitFolder, name)));
  return revisions.some(Boolean) ? revisions.join() : undefined;
}

/** The base, ours and theirs. Undefined where git has not stopped: a rebase can leave its ref behind. */
export async function commitsBeingMerged(
  workspace: Workspace,
  folder: string,
): Promise<string[] | undefined> {
  const { host } = workspace;
  if (stopRevision(workspace, folder) === undefined) return undefined;

  for (const head of ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD']) {
    const theirs = await gitLine(host, folder, 'rev-parse', '--verify', head);
    if (!theirs) continue;

    const mergeBase =
      head === 'MERGE_HEAD' ? await gitLine(host, folder, 'merge-base', 'HEAD', theirs) : undefined;
    return [mergeBase ?? `${theirs}^`, 'HEAD', theirs];
  }
  return undefined;
}

export interface MergeSides {
  base: Goal | undefined;
  ours: Goal;
  theirs: Goal;
}

export function isMinted({ id, declaredVersion = id }: Goal): boolean {
  return declaredVersion === id;
}

/** Whether each side has moved on to a version of its own, so that their join has two parents. */
export function hasTwoParents({ base, ours, theirs }: MergeSides): boolean {
  return new Set([base?.id, ours.id, theirs.id]).size === 3;
}

async function readMergeSides(workspace: Workspace, folder: string): Promise<MergeSides | undefined> {
  const commits = (await commitsBeingMerged(workspace, folder)) ?? [];
  const documents = await readBlobs(
    workspace.host,
    folder,
    commits.map((commit) => `${commit}:./goal.json`),
  );
  const [base, ours, theirs] = documents.map(readGoal);
  if (!ours || !theirs) return undefined;

  const sides = { base, ours, theirs };
  return isMinted(ours) && isMinted(theirs) && hasTwoParents(sides) ? sides : undefined;
}

interface Answer {
  stop: string;
  sides: MergeSides | undefined;
}

/** Asks git, unless it has answered for this stop. Returns whether the answer is news. */
export async function lookUpMerge(workspace: Workspace, folder: string): Promise<boolean> {
  const byFolder = workspace.answers<Answer>('merge');

  const mayAsk = workspace.trusted && workspace.commit === undefined;
  const stop = (mayAsk ? stopRevision(workspace, folder) : undefined) ?? '';
  const last = byFolder.get(folder);
  if (stop === (last?.stop ?? '')) return false;

  const sides = stop === '' ? undefined : await readMergeSides(workspace, folder);
  byFolder.set(folder, { stop, sides });
  if (!sides && !last?.sides) return false;

  workspace.invalidate(folder);
  return true;
}

/** As git last gave them. This never waits. */
export function sidesBeingMerged(workspace: Workspace, folder: string): MergeSides | undefined {
  return workspace.answers<Answer>('merge').get(folder)?.sides;
}
