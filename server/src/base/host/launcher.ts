// The one way to start a process. Its whole tree ends on a timeout, a cancel, a signal or our own exit.
// What the process is given, and what its output means, are left to the caller.
import { ChildProcess, type SpawnOptions, type StdioOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import spawn from 'cross-spawn';
import { cleanUpAtExit, listenForExit } from './at-exit';
import { statOf } from './disk';
import { causeOf, codeOf } from './errors';
import { killTree } from './process-tree';

export interface Launch {
  program: string;
  args: readonly string[];
  stdio: StdioOptions;
  /** By default a folder outside the workspace, since Windows seeks a program in the folder that it starts in. */
  cwd?: string;
  /** Laid over our own. A name with no value is left out. */
  env?: NodeJS.ProcessEnv;
  /** On Windows, the arguments are already quoted. */
  isVerbatim?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal | undefined;
  /** Also end whatever it leaves running when it exits by itself. */
  endsLeftovers?: boolean;
  /** Ends what the system does not count as part of its tree. It must be synchronous. */
  endStrays?: () => void;
  /** It stays in our process group, where it can read the terminal and hear Ctrl+C. */
  sharesTerminal?: boolean;
}

export type Ending =
  | { how: 'exited'; code: number }
  | { how: 'killed'; signal: NodeJS.Signals | null }
  | { how: 'timed out' | 'cancelled' }
  | { how: 'not started'; cause: string };

export interface Launched {
  child: ChildProcess;
  /** Resolves once it has ended and its output has been read. */
  ended: Promise<Ending>;
  endTree: () => void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the pipes may stay open after it has exited, held by something that it started. */
const DRAIN_MS = 500;

/** The system gives one error for a missing program and for a missing folder to start in. */
function whyNotStarted(error: Error, program: string, cwd: string): string {
  if (!statOf(cwd)?.isDirectory()) return `the folder ${cwd} does not exist`;
  const isSoughtOnPath = !/[\\/]/.test(program);
  if (isSoughtOnPath && codeOf(error) === 'ENOENT') return `${program} is not on the path`;
  return `${program} could not be started: ${causeOf(error)}`;
}

/** Closes the pipes once a whole turn of reading has had its chance, however busy the machine is. */
function stopReadingSoon(child: ChildProcess): void {
  const closePipes = (): void => child.stdio.forEach((stream) => stream?.destroy());
  setTimeout(() => setImmediate(closePipes), DRAIN_MS).unref();
}

/** Node throws some failures to start and emits others. Here all are emitted, by a process that never ran. */
function spawnOrFail(program: string, args: readonly string[], options: SpawnOptions): ChildProcess {
  try {
    return spawn(program, args, options);
  } catch (error) {
    const child = new ChildProcess();
    process.nextTick(() => {
      child.emit('error', error);
      child.emit('close');
    });
    return child;
  }
}

export function launch(options: Launch): Launched {
  const { program, args, stdio, cwd = dirname(process.execPath), timeoutMs, signal } = options;
  const treeVariable = `GOALPOST_TREE_${randomUUID().replaceAll('-', '')}`;
  // This comes first, or a signal just after the start would end us alone.
  listenForExit();
  const child = spawnOrFail(program, args, {
    cwd,
    stdio,
    env: { ...process.env, ...options.env, [treeVariable]: '1' },
    detached: !options.sharesTerminal && process.platform !== 'win32',
    windowsHide: !options.sharesTerminal,
    windowsVerbatimArguments: options.isVerbatim,
  });

  let ending: Ending | undefined;
  const endTree = (): void => {
    if (child.pid === undefined) return;

    const isRootRunning = child.exitCode === null && child.signalCode === null;
    killTree({ pid: child.pid, isRootRunning, treeVariable });
    options.endStrays?.();
    // A timeout must end our wait even where the system would not end the tree.
    child.kill('SIGKILL');
  };
  const stop = (how: 'timed out' | 'cancelled'): void => {
    ending ??= { how };
    endTree();
  };
  const cancel = (): void => stop('cancelled');

  const cancelCleanUp = cleanUpAtExit(endTree);
  const timer = setTimeout(() => stop('timed out'), Math.min(timeoutMs ?? Infinity, LONGEST_TIMER_MS));
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();

  child.on('error', (error) => {
    ending ??= { how: 'not started', cause: whyNotStarted(error, program, cwd) };
  });
  child.on('exit', (code, bySignal) => {
    ending ??= code === null ? { how: 'killed', signal: bySignal } : { how: 'exited', code };
    if (options.endsLeftovers) endTree();
    stopReadingSoon(child);
  });

  const ended = new Promise<Ending>((resolve) => {
    child.on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      cancelCleanUp();
      resolve(ending ?? { how: 'killed', signal: null });
    });
  });
  return { child, ended, endTree };
}

/** Why a program did not succeed, or undefined if it did. */
export function failureInWords(program: string, ending: Ending): string | undefined {
  switch (ending.how) {
    case 'exited':
      return ending.code === 0 ? undefined : `${program} failed with exit code ${ending.code}`;
    case 'killed':
      return `${program} was ended by ${ending.signal ?? 'a signal'}`;
    case 'timed out':
      return `${program} took too long`;
    case 'cancelled':
      return `${program} was cancelled`;
    case 'not started':
      return ending.cause;
  }
}
