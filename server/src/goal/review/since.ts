// Topics as they were at a commit, each beside what it is now.
import { basename, dirname, join, relative, resolve } from 'node:path';
import { discoverIn } from '../../base/store/discovery';
import { overlayWorkspace } from '../../base/store/overlay';
import { ancestors, isWithin } from '../../base/store/paths';
import { isTopic } from '../../base/store/recognise';
import { askGit, forkPoint, isInOtherWorktree, readBlobs } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import { Refusal } from '../../protocol/refusal';
import { kindOf, type TopicPair } from '../kind';
import { loadTopic, topicAt } from '../topics';

export interface Since {
  pairs: TopicPair[];
  unchecked: string[];
}

const OF_A_TOPIC =
  /(?:^|\/)(?:goal\.json|harness\.config\.json|(?:goals|findings|archive|quarantine|proofs)\/[^/]+\.jsonl?)$/;

/** Plumbing commands, because they read none of the user's settings. */
async function pastWorkspace(
  workspace: Workspace,
  top: string,
  commit: string,
): Promise<{ past: Workspace; folders: string[]; submodules: [string, string][] }> {
  const tree = [
    ...(await askGit(workspace, top, ['ls-tree', '-r', '-z', '--full-tree', commit])).matchAll(
      /(\d+) \w+ (\w+)\t([^\0]+)\0/g,
    ),
  ].map(([, mode, id = '', name = '']) => ({ mode, id, name, path: resolve(top, name) }));
  const differing = new Set(
    (
      await askGit(workspace, top, [
        'diff-index',
        '--name-only',
        '-z',
        '--no-renames',
        '--ignore-submodules',
        commit,
      ])
    ).split('\0'),
  );
  const wanted = tree.filter(
    ({ mode, name }) => mode?.startsWith('10') && differing.has(name) && OF_A_TOPIC.test(name),
  );
  const documents = await readBlobs(
    workspace.host,
    top,
    wanted.map(({ id }) => id),
  );
  if (documents.length < wanted.length) throw new Refusal(`git could not read the files of ${commit}.`);
  const past = overlayWorkspace(
    workspace,
    new Map(documents.map((document, at) => [wanted[at]?.path ?? '', document])),
    { folder: top, paths: [join(top, '.git'), ...tree.map(({ path }) => path)], commit },
  );
  return {
    past,
    folders: tree
      .filter(({ path }) => basename(path) === 'goal.json')
      .map(({ path }) => dirname(path))
      .filter((folder) => isTopic(past, folder)),
    submodules: tree.filter(({ mode }) => mode === '160000').map(({ path, id }) => [path, id]),
  };
}

/** The topics at, above or below `targets`. */
export async function topicsAt(
  workspace: Workspace,
  top: string,
  targets: readonly string[],
  commit: string,
): Promise<Since> {
  const { past, folders, submodules } = await pastWorkspace(workspace, top, commit);
  const concerns = (folder: string): boolean =>
    targets.some((target) => isWithin(folder, target) || isWithin(target, folder));
  await discoverIn(workspace, [top]);
  const arrivals = [...workspace.seenTopics].filter(
    (folder) =>
      isWithin(folder, top) &&
      isTopic(workspace, folder) &&
      !folders.includes(folder) &&
      !isInOtherWorktree(workspace, top, folder) &&
      !submodules.some(([path]) => isWithin(folder, path)),
  );
  const result: Since = { pairs: [], unchecked: [] };
  for (const folder of folders) {
    const isGone = !workspace.files.exists(join(folder, 'goal.json'));
    const version = isGone ? topicAt(past, folder).lineage.current : undefined;
    const heirs = arrivals.filter(
      (other) => version !== undefined && topicAt(workspace, other).lineage.has(version),
    );
    const place = heirs.find((other) => basename(other) === basename(folder)) ?? heirs[0] ?? folder;
    if (place !== folder) arrivals.splice(arrivals.indexOf(place), 1);
    if (concerns(place)) {
      result.pairs.push({ then: await loadTopic(past, folder), now: await loadTopic(workspace, place) });
    }
  }
  for (const folder of arrivals.filter(concerns)) {
    result.pairs.push({ then: undefined, now: await loadTopic(workspace, folder) });
  }
  for (const [path, id] of submodules.filter(([each]) => concerns(each))) {
    const hasCommit =
      workspace.host.statOf(join(path, '.git')) &&
      (await workspace.host.git(path, ['cat-file', '-e', `${id}^{commit}`])).output;
    const inner = hasCommit
      ? await topicsAt(workspace, path, targets, id)
      : {
          pairs: [],
          unchecked: [
            `The submodule ${relative(top, path)} is unchecked: it is not checked out, or lacks the commit ${id.slice(0, 12)}.`,
          ],
        };
    result.pairs.push(...inner.pairs);
    result.unchecked.push(...inner.unchecked);
  }
  return result;
}

export function folderAt({ host }: Workspace, path: string): string {
  return ancestors(path).find((above) => host.statOf(above)?.isDirectory()) ?? path;
}

export async function topicsSince(workspace: Workspace, target: string, ref: string): Promise<Since> {
  const folder = folderAt(workspace, target);
  const commit = await forkPoint(workspace, folder, ref);
  const top = resolve(folder, (await askGit(workspace, folder, ['rev-parse', '--show-cdup'])).trim());
  return topicsAt(workspace, top, [target], commit);
}

/** A goal whose work was over, and whose whole folder has been deleted. That rewrites no history. */
export function isCleared({ then, now }: TopicPair): boolean {
  const isGone = now.savedText === undefined && now.snapshots.size === 0;
  return isGone && then?.saved !== undefined && kindOf(then, then.saved).hasEnded?.(then) === true;
}
