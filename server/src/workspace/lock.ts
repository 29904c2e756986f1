// The harness's run lock: a folder with a one-line `owner` file, live until it is 240 minutes old.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { causeOf, codeOf, namesIn, readDocument, statOf } from './disk';
import { Refusal } from '../shared/refusal';

const LOCK = '.run-lock';
const LIVE_MINUTES = 240;

interface Holder {
  owner: string;
  live: boolean;
  /** Tells one taking of the lock from another. */
  identity: string;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function holderOf(lock: string, now: number): Holder | undefined {
  const stats = statOf(lock);
  if (!stats) return undefined;
  const owner = readDocument(join(lock, 'owner'))?.text.trim() ?? '';
  const [, host, pid] = /^goalpost host=(.*) pid=(\d+)$/.exec(owner) ?? [];
  const dead = host === hostname() && !isRunning(Number(pid));
  // A clock set with --now must not age a lock that is live by the real one.
  const age = Math.min(now, Date.now()) - stats.mtimeMs;
  return {
    owner,
    live: !dead && age < LIVE_MINUTES * 60_000,
    identity: `${stats.ino}-${Math.floor(stats.mtimeMs)}`,
  };
}

function heldBy(owner: string | undefined): Refusal {
  return new Refusal(
    `The topic is locked by ${owner || 'a run that gave no name'} (${LOCK}). Wait for it to end; a lock lapses after ${LIVE_MINUTES} minutes.`,
  );
}

export function refuseIfLocked(folder: string, now: number): Holder | undefined {
  const holder = holderOf(join(folder, LOCK), now);
  if (holder?.live) throw heldBy(holder.owner);
  return holder;
}

/** Of several takers only one can rename to this name, and one that moved a newer lock puts it back. */
function evict(lock: string, dead: Holder, now: number): void {
  const grave = `${lock}.dead-${dead.identity}`;
  renameSync(lock, grave);
  const moved = holderOf(grave, now);
  if (!moved?.live) return;
  renameSync(grave, lock);
  throw heldBy(moved.owner);
}

function release(folder: string, own: string): void {
  for (const name of namesIn(folder)) {
    const [leftOver, pid] = /^\.run-lock\.(?:dead-|(\d+)-)/.exec(name) ?? [];
    if (leftOver && !(pid && isRunning(Number(pid))))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
  if (statOf(join(folder, LOCK))) renameSync(join(folder, LOCK), own);
  rmSync(own, { recursive: true, force: true });
}

/**
 * The lock is built aside and renamed into place, and renamed away again, so that no kill can leave one
 * without the owner line by which the next run knows that it is dead.
 */
export async function withLock<T>(folder: string, now: number, action: () => Promise<T>): Promise<T> {
  const lock = join(folder, LOCK);
  const own = `${lock}.${process.pid}-${randomUUID()}`;
  refuseIfLocked(folder, now);
  try {
    mkdirSync(own);
    writeFileSync(join(own, 'owner'), `goalpost host=${hostname()} pid=${process.pid}\n`);
    const dead = refuseIfLocked(folder, now);
    if (dead) evict(lock, dead, now);
    renameSync(own, lock);
  } catch (error) {
    rmSync(own, { recursive: true, force: true });
    if (error instanceof Refusal) throw error;
    if (['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(codeOf(error))) throw heldBy(holderOf(lock, now)?.owner);
    throw new Refusal(`Cannot write in ${folder}: ${causeOf(error)}. Nothing was changed.`);
  }
  try {
    return await action();
  } finally {
    release(folder, own);
  }
}
