// The code's fingerprints as a workspace last took them. Taking one waits for git, and a keystroke must not,
// so whoever cannot wait reads the last. An editor takes them again whenever a file may have changed.
import { isDeepStrictEqual } from 'node:util';
import { workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import {
  type CodeFiles,
  type CodeListing,
  filesOfCode,
  fingerprintOfCode,
  listCommit,
  listWorkTree,
  UnreadableCode,
} from '../../change/code-listing';
import { Refusal } from '../../protocol/refusal';
import type { Fingerprint } from './evidence';

/** The code in which some commands run: as it is, or as it was at a commit. */
export interface CodeSource {
  folder: string;
  commit: string | undefined;
  /** A file, from the top of the work tree, that the fingerprint leaves out. */
  without?: string | undefined;
}

export interface CodeState {
  fingerprint: Fingerprint;
  /** Undefined exactly where the fingerprint is unknown. */
  listing: CodeListing | undefined;
}

interface Taken {
  source: CodeSource;
  fingerprint: Fingerprint;
  /** Rises with each look, so that a slow one cannot replace a later one. */
  order: number;
  /** The workspace's count of reloads when the look began. */
  reloads: number;
}

const NOT_TAKEN: Fingerprint = { value: undefined, reason: 'the code has not been looked at yet' };

let observations = 0;

function takenBy(workspace: Workspace): Map<string, Taken> {
  return workspace.answers('code');
}

function cacheKeyOf({ folder, commit, without = '' }: CodeSource): string {
  return `${commit ?? 'work tree'} ${folder} ${without}`;
}

async function isIgnored({ host }: Workspace, top: string, folder: string): Promise<boolean> {
  return folder !== top && (await host.git(folder, ['check-ignore', '--quiet', '.'])).output !== undefined;
}

async function readCode(workspace: Workspace, { folder, commit, without }: CodeSource): Promise<CodeState> {
  const unknown = (reason: string, isUntracked = false): CodeState => ({
    fingerprint: { value: undefined, reason, isUntracked },
    listing: undefined,
  });
  const top = workTreeOf(workspace, folder);
  if (top === undefined) return unknown('with no git repository, a change to the code cannot be seen', true);
  if (!workspace.trusted) return unknown('git is not run in an untrusted workspace');
  if (await isIgnored(workspace, top, folder)) {
    return unknown('git ignores the folder that the commands run in, so a change there cannot be seen', true);
  }

  try {
    const listing = await (commit === undefined
      ? listWorkTree(workspace, top)
      : listCommit(workspace, top, commit));
    return { fingerprint: { value: fingerprintOfCode(listing, without) }, listing };
  } catch (error) {
    if (!(error instanceof UnreadableCode)) throw error;
    return unknown(error.message);
  }
}

/** Looks afresh. If the answer is news, whatever the workspace derived from the last one is dropped. */
export async function observeCode(workspace: Workspace, source: CodeSource): Promise<CodeState> {
  const order = ++observations;
  const { reloads } = workspace;
  const state = await readCode(workspace, source);

  const last = takenBy(workspace).get(cacheKeyOf(source));
  if (last && last.order > order) return state;
  takenBy(workspace).set(cacheKeyOf(source), { source, fingerprint: state.fingerprint, order, reloads });
  if (!isDeepStrictEqual(last?.fingerprint, state.fingerprint)) workspace.invalidate();
  return state;
}

/** Looks, unless that has been done since the workspace last read everything again. */
export async function loadCode(workspace: Workspace, source: CodeSource): Promise<void> {
  if (takenBy(workspace).get(cacheKeyOf(source))?.reloads !== workspace.reloads) {
    await observeCode(workspace, source);
  }
}

/** Never waits. An editor's first question starts a look, and it is told when that ends. */
export function lastCodeFingerprint(workspace: Workspace, source: CodeSource): Fingerprint {
  const last = takenBy(workspace).get(cacheKeyOf(source));
  if (!last && workspace.live) {
    takenBy(workspace).set(cacheKeyOf(source), { source, fingerprint: NOT_TAKEN, order: 0, reloads: -1 });
    void observeCode(workspace, source);
  }
  return last?.fingerprint ?? NOT_TAKEN;
}

/** Looks again at each work tree that has been asked about. */
export async function refreshCode(workspace: Workspace): Promise<void> {
  for (const { source } of [...takenBy(workspace).values()]) {
    if (source.commit === undefined) await observeCode(workspace, source);
  }
}

export async function requireListing(workspace: Workspace, top: string): Promise<CodeListing> {
  const { fingerprint, listing } = await observeCode(workspace, { folder: top, commit: undefined });
  if (listing) return listing;
  throw new Refusal(`The code cannot be read: ${fingerprint.value ?? fingerprint.reason}.`);
}

export async function requireCode(workspace: Workspace, top: string): Promise<CodeFiles> {
  return filesOfCode(await requireListing(workspace, top));
}
