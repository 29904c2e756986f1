// The copies that are kept in the user's cache, one for each work tree, and the lock that lets one decision at a time
// run in a repository. Nothing here is a record: whatever is missing or damaged is made again.
import { dirname, join } from 'node:path';
import type { Host } from '../../base/host/host';
import { sha256 } from '../../base/json/canonical';
import { MIB } from '../../base/json/limits';
import { numberOf, objectOf, stringOf } from '../../base/json/values';
import { isWithin } from '../../base/store/paths';
import { commonGitFolderOf } from '../../base/store/repository';
import { Workspace } from '../../base/store/workspace';
import { withLock } from '../../base/write/lock';
import type { RunControls } from '../../protocol/operations';
import { ifRefused, Refusal } from '../../protocol/refusal';

const MOST_BYTES = 10 * 1024 * MIB;
const MOST_IDLE_MS = 14 * 24 * 60 * 60_000;

const ABOUT = 'about.json';
/** It is there for as long as tests may be running. */
const RUNNING = 'running';

export interface KeptFolder {
  folder: string;
  /** The work tree that it is a copy of. Undefined where that cannot be read. */
  top: string | undefined;
  bytes: number;
  usedAt: number;
}

/** The right to run a repository's tests. */
export interface TestLock {
  /** For the copy. Undefined where the cache cannot be used. */
  folder: string | undefined;
  /** Each run must have this variable, by which it is found if we are killed. */
  variable: string;
  /** Throws if the lock has been lost. */
  renew(): void;
}

function copiesFolder(host: Host): string {
  return join(host.cacheFolder(), 'copies');
}

/** Where the cache cannot be used, a repository's lock is in a temporary folder that starts so. */
function temporaryLockPrefix(host: Host): string {
  return join(host.temporaryFolder(), 'goalpost-lock-');
}

export function isInTestLock(host: Host, path: string): boolean {
  const place = dirname(path);
  return dirname(place) === copiesFolder(host) || place.startsWith(temporaryLockPrefix(host));
}

/** Short, since tests may make sockets in the copy, whose paths have a limit. */
function keyOfPath(host: Host, path: string): string {
  return sha256([host.ownProcess().host, host.userName(), host.realPath(path)].join('\0')).slice(0, 10);
}

/** An agent's sandbox forbids it only when it is tried. */
function canUseCache(host: Host, top: string): boolean {
  const folder = copiesFolder(host);
  if (isWithin(folder, top)) return false;
  try {
    host.makePrivateFolder(folder);
    host.save(join(folder, 'CACHEDIR.TAG'), 'Signature: 8a477f597d28d172789f06886806bc55\n');
    return true;
  } catch {
    return false;
  }
}

export function noteUse(host: Host, folder: string, top: string, bytes: number): void {
  host.save(join(folder, ABOUT), JSON.stringify({ top, bytes, usedAt: host.machineTime() }));
}

export function isStillKept(host: Host, folder: string): boolean {
  return host.statOf(join(folder, ABOUT)) !== undefined;
}

function foldersIn(host: Host, folder: string): string[] {
  const paths = host
    .namesIn(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name));
  return paths.filter((path) => host.folderEntryAt(path).kind === 'folder');
}

/** The most recently used come first. */
export function listCopies(workspace: Workspace): KeptFolder[] {
  const { host } = workspace;
  const folders = foldersIn(host, copiesFolder(host)).flatMap((repository) => foldersIn(host, repository));
  const copies = folders.map((folder) => {
    const { top, bytes, usedAt } = objectOf(workspace.readFromDisk(join(folder, ABOUT))?.value);
    return { folder, top: stringOf(top), bytes: numberOf(bytes) ?? 0, usedAt: numberOf(usedAt) ?? 0 };
  });
  return copies.sort((a, b) => b.usedAt - a.usedAt);
}

/** `place` is a repository's folder of copies. Whatever a killed holder left running is ended first. */
async function holdLock<T>(
  workspace: Workspace,
  place: string,
  onWait: () => void,
  use: (lock: Omit<TestLock, 'folder'>) => Promise<T>,
): Promise<T> {
  const { host } = workspace;
  const variable = `GOALPOST_RUN_${sha256(place).slice(0, 16)}`;
  if (host.variable(variable)) {
    throw new Refusal(
      "this was started by the repository's own tests, which cannot run again within themselves",
    );
  }

  // Only this lock's owner writes here, so a file in its place is damage.
  if (host.folderEntryAt(place).kind === 'file') host.removeTree(place);
  try {
    return await withLock(workspace, place, { onWait }, async (renew) => {
      if (host.statOf(join(place, RUNNING))) host.killMarked(variable);
      else host.save(join(place, RUNNING), '');
      try {
        return await use({ variable, renew });
      } finally {
        host.removeTree(join(place, RUNNING));
      }
    });
  } finally {
    host.removeIfEmpty(place);
  }
}

/** Returns false for one that is in use. */
export async function removeCopy(workspace: Workspace, { folder }: KeptFolder): Promise<boolean> {
  const giveUp = (): never => {
    throw new Refusal('it is in use');
  };
  const remove = async (): Promise<true> => {
    await workspace.host.removeMirror(folder);
    return true;
  };
  return (await holdLock(workspace, dirname(folder), giveUp, remove).catch(ifRefused)) ?? false;
}

async function removeUnwanted(workspace: Workspace): Promise<void> {
  const { host } = workspace;
  let total = 0;
  for (const copy of listCopies(workspace)) {
    const isOld = host.machineTime() - copy.usedAt > MOST_IDLE_MS;
    const hasProject = copy.top !== undefined && host.statOf(join(copy.top, '.git')) !== undefined;
    if (isOld || !hasProject || total + copy.bytes > MOST_BYTES) await removeCopy(workspace, copy);
    else total += copy.bytes;
  }
}

/** Waits for any other decision in the repository, in whichever of its work trees. */
export async function withTestLock<T>(
  workspace: Workspace,
  top: string,
  { signal, onProgress }: RunControls,
  use: (lock: TestLock) => Promise<T>,
): Promise<T> {
  const { host } = workspace;
  const hasCache = canUseCache(host, top);
  const key = keyOfPath(host, commonGitFolderOf(workspace, top));
  const place = hasCache ? join(copiesFolder(host), key) : temporaryLockPrefix(host) + key;
  const folder = hasCache ? join(place, keyOfPath(host, top).slice(0, 6)) : undefined;

  let hasSaid = false;
  const onWait = (): void => {
    if (signal?.aborted) throw new Refusal('it was cancelled');
    if (!hasSaid) onProgress?.("Waiting for another run of this repository's tests to end", 0, Infinity);
    hasSaid = true;
  };
  try {
    return await holdLock(workspace, place, onWait, (lock) => use({ ...lock, folder }));
  } finally {
    // Tidying up is no reason to lose a result.
    if (hasCache) await Promise.allSettled([removeUnwanted(workspace)]);
  }
}
