// The target as it was when a task began, and as it is now without the task's own work.
import { gitLine } from '../base/store/repository';
import { Refusal } from '../protocol/refusal';
import { type CodeFiles, differingNames } from './code-listing';
import type { Contents } from './contents';
import { mergeFile } from './merge-file';
import { changesIn, firstCommitOf, listCommits, ownCommitsOn } from './own-commits';
import { withPins } from './pinned';
import type { PinnedFiles } from './pinned-tests';
import type { Base, Target } from './target';

export interface TaskPlace {
  contents: Contents;
  /** The task's folder, from the top of the repository. */
  folder: string;
  /** Lists a commit's files. */
  list(commit: string): Promise<CodeFiles>;
}

function refuseToGuess({ name }: Target, why: string): never {
  throw new Refusal(
    `this task's work on ${name} cannot be told from other work there: ${why}. Decide it where the work was done, or go on with it on a branch`,
  );
}

/** `commits` are newest first. */
async function withoutCommits(
  { contents }: TaskPlace,
  base: Base,
  code: CodeFiles,
  commits: readonly string[],
): Promise<CodeFiles> {
  const pins: PinnedFiles = {};
  for (const commit of commits) {
    for (const { path, before, after } of await changesIn(contents.workspace, contents.top, commit)) {
      if (contents.only !== undefined && path !== contents.only) continue;
      const theirs = Object.hasOwn(pins, path) ? (pins[path] ?? undefined) : code.get(path);
      const { entry, isClean } = await mergeFile(contents, path, { base: after, ours: before, theirs });
      if (!isClean) refuseToGuess(base.target, `both changed the same lines of ${path}`);
      pins[path] = entry ?? null;
    }
  }
  return withPins(code, pins);
}

/** The commits since `from` may hold the task's work, and this clone did not see them made. */
async function hasUnseenWork(place: TaskPlace, { target, commit }: Base, from: string): Promise<boolean> {
  const { workspace, top, now, only } = place.contents;
  const { host } = workspace;
  if (only !== undefined) return false;
  const hasMovedBy = async (later: string): Promise<boolean> =>
    differingNames(await place.list(from), await place.list(later)).length > 0;

  if (target.isCheckedOut && target.branch) {
    const first = (await firstCommitOf(host, top, target.branch)) ?? commit;
    const isFirstLater = (await listCommits(host, top, '--max-count=1', `${from}..${first}`)).length > 0;
    return isFirstLater && hasMovedBy(first);
  }
  // A branch with a change of its own is judged by that change.
  if (differingNames(await place.list(commit), now).length > 0) return false;
  const isOnTarget = await gitLine(host, top, 'cat-file', '-e', `${commit}:${place.folder}/goal.json`);
  return isOnTarget !== undefined && hasMovedBy(commit);
}

/** The base's code, less whatever the task has added to the target since it began at `from`. */
export async function othersCodeAt(
  place: TaskPlace,
  base: Base,
  from: string,
  isBranched: boolean,
): Promise<CodeFiles> {
  const { workspace, top } = place.contents;
  const { host } = workspace;
  const { target, commit } = base;
  if (from === commit) return place.list(commit);

  const later = await listCommits(host, top, '--no-merges', `${from}..${commit}`);
  const made = isBranched && !target.isCheckedOut ? new Set() : await ownCommitsOn(host, top, target, from);
  const own = later.filter((each) => made.has(each));
  if ((target.isCheckedOut || own.length === 0) && (await hasUnseenWork(place, base, from))) {
    refuseToGuess(target, "this clone's reflog does not go back to the task's start");
  }

  if (own.length > 0 && own.length === later.length) return place.list(from);
  return withoutCommits(place, base, await place.list(commit), own);
}
