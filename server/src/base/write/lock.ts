// The harness's locks: each a folder with a one-line `owner` file, live until it is 240 minutes old.
import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Refusal } from '../../protocol/refusal';
import { causeOf, codeOf, ignoreIoErrors } from '../host/errors';
import type { Workspace } from '../store/workspace';

const LOCK = '.run-lock';
const OTHER_LOCKS = ['.container.lock', '.projection-lock'];
export const LOCK_LIFETIME_MINUTES = 240;
/** A Goalpost touches its lock as it works, so one whose pid has gone to another program falls silent. */
const HEARTBEAT_MS = 1000;
const SILENCE_MS = 10_000;
const POLL_MS = 40;
const WAIT_MS = 15_000;

interface Holder {
  name: string;
  owner: string;
  live: boolean;
  /** A Goalpost on this machine, which will soon be done. */
  isOwnProgram: boolean;
  touched: number;
  /** Tells one taking of the lock from another. */
  identity: string;
}

function holderOf(workspace: Workspace, lock: string): Holder | undefined {
  const { host, now } = workspace;
  const stats = host.statOf(lock);
  const owner = stats && (workspace.readFromDisk(join(lock, 'owner'))?.text.trim() ?? '');
  // A lock that went while its owner was being read has none.
  if (!stats || owner === undefined || host.statOf(lock)?.ino !== stats.ino) return undefined;
  const [, machine = '', pid] = /^goalpost host=(.*) pid=(\d+)$/.exec(owner) ?? [];
  const running = host.isRunning({ host: machine, pid: Number(pid) });
  // A clock set with --now must not age a lock that is live by the real one.
  const age = Math.min(now(), Date.now()) - stats.mtimeMs;
  const live =
    running === undefined
      ? age < LOCK_LIFETIME_MINUTES * 60_000
      : running && Date.now() - stats.mtimeMs < SILENCE_MS;
  return {
    name: basename(lock),
    owner,
    live,
    isOwnProgram: running !== undefined,
    touched: stats.mtimeMs,
    identity: `${stats.ino}-${Math.floor(stats.mtimeMs)}`,
  };
}

/** When a research run that has since ended began, and whether to remove a lock that it left. */
export interface EndedRun {
  began: number;
  unlock: boolean;
}

function isLeftBy(run: EndedRun | undefined, { name, isOwnProgram: brief, touched }: Holder): boolean {
  return run !== undefined && name === LOCK && !brief && touched >= run.began;
}

function heldBy(holder: Holder, run?: EndedRun): Refusal {
  const held = `The topic is locked by ${holder.owner || 'a run that gave no name'} (${holder.name}).`;
  return isLeftBy(run, holder)
    ? new Refusal(
        `${held} The research run that has ended probably left it. If nothing else is at work here, \`goalpost update --unlock\` removes it.`,
        'left-lock',
      )
    : new Refusal(
        `${held} Wait for it to end${holder.isOwnProgram ? '' : `; a lock expires after ${LOCK_LIFETIME_MINUTES} minutes`}.`,
        'locked',
      );
}

/** Returns whoever has the run lock, if that is no reason to refuse. */
export function refuseIfLocked(workspace: Workspace, folder: string, run?: EndedRun): Holder | undefined {
  const holders = [LOCK, ...OTHER_LOCKS].map((name) => holderOf(workspace, join(folder, name)));
  for (const holder of holders) {
    if (holder && run?.unlock && isLeftBy(run, holder)) holder.live = false;
    if (holder?.live && !holder.isOwnProgram) throw heldBy(holder, run);
  }
  return holders[0];
}

/** Of several takers only one can rename to this name, and one that moved a newer lock puts it back. */
function evict(workspace: Workspace, lock: string, dead: Holder): void {
  const staleLockPath = `${lock}.dead-${dead.identity}`;
  workspace.host.move(lock, staleLockPath);
  if (holderOf(workspace, staleLockPath)?.identity !== dead.identity) {
    workspace.host.move(staleLockPath, lock);
  }
}

interface LockOptions {
  run?: EndedRun | undefined;
  /** Called again and again while another has the lock. The wait then lasts until this throws. */
  onWait?: () => void;
}

async function take(
  workspace: Workspace,
  folder: string,
  own: string,
  { run, onWait }: LockOptions,
): Promise<void> {
  const { host } = workspace;
  const lock = join(folder, LOCK);
  const { host: machine, pid } = host.ownProcess();
  for (let deadline = Date.now() + WAIT_MS; ; await setTimeout(POLL_MS)) {
    const holder = refuseIfLocked(workspace, folder, run);
    if (holder?.live && onWait) {
      onWait();
      deadline = Date.now() + WAIT_MS;
    }
    if (holder?.live && Date.now() > deadline) throw heldBy(holder);
    if (holder?.live) continue;
    try {
      host.save(join(own, 'owner'), `goalpost host=${machine} pid=${pid}\n`);
      if (holder) evict(workspace, lock, holder);
      // A rename would replace the empty folder that a harness has only just made.
      if (!host.statOf(lock)) return host.move(own, lock);
    } catch (error) {
      const raced =
        ['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(codeOf(error)) || (!holder && host.statOf(lock));
      if (!raced || Date.now() > deadline) {
        throw new Refusal(`Cannot write in ${folder}: ${causeOf(error)}. Nothing was changed.`);
      }
    }
  }
}

function sweepLeftovers({ host }: Workspace, folder: string): void {
  for (const name of host.namesIn(folder)) {
    const [leftOver, pid] = /^\.run-lock\.(?:dead-|(\d+)-)/.exec(name) ?? [];
    if (leftOver && !(pid && host.isRunning({ ...host.ownProcess(), pid: Number(pid) }))) {
      host.removeTree(join(folder, name));
    }
  }
}

/**
 * The lock is built aside and renamed into place, and renamed away again, so that no kill can leave one
 * without the owner line by which the next run knows that it is dead. `renew` throws if it has been lost.
 */
export async function withLock<T>(
  workspace: Workspace,
  folder: string,
  options: LockOptions,
  action: (renew: () => void) => Promise<T>,
): Promise<T> {
  const { host } = workspace;
  const lock = join(folder, LOCK);
  const own = `${lock}.${host.ownProcess().pid}-${randomUUID()}`;
  let mark: number | undefined;
  const isOurs = (): boolean => mark !== undefined && host.fileRevisionOf(join(lock, 'owner')) === mark;
  const renew = (): void => {
    if (!isOurs()) {
      throw new Refusal(
        'Another program took the lock. Nothing is lost, and running this again will finish it.',
        'locked',
      );
    }
    host.touch(lock);
  };
  const beat = setInterval(() => ignoreIoErrors(renew), HEARTBEAT_MS);
  try {
    await take(workspace, folder, own, options);
    mark = host.fileRevisionOf(join(lock, 'owner'));
    return await action(renew);
  } finally {
    clearInterval(beat);
    // A lock that cannot be released expires in seconds, and is no reason to call the work a failure.
    ignoreIoErrors(() => {
      if (isOurs()) {
        sweepLeftovers(workspace, folder);
        host.move(lock, own);
      }
      host.removeTree(own);
    });
  }
}
