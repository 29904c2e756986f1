// This process and others: who we are, whether another is running, and running a helper program.
import { existsSync, readFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { codeOf } from './errors';
import { failureInWords, launch } from './launcher';
import { findProgram } from './programs';

export interface ProcessName {
  host: string;
  pid: number;
}

export function ownProcess(): ProcessName {
  return { host: hostname(), pid: process.pid };
}

/** In a container, nothing may ever collect an orphan that has ended. */
function isZombie(pid: number): boolean {
  return existsSync(`/proc/${pid}`) && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
}

/** Undefined for a process of another machine. */
export function isRunning({ host, pid }: ProcessName): boolean | undefined {
  if (host !== hostname()) return undefined;
  try {
    return pid > 0 && process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

export function userName(): string {
  return process.env.USER ?? process.env.USERNAME ?? 'unnamed';
}

/** The topic whose check started this process, if one did. */
export function checkedTopic(): string | undefined {
  return process.env.GOALPOST_TOPIC;
}

/** Runs a program from the path, away from the workspace, and resolves to why it failed, if it did. */
export async function runProgram(program: string, args: string[]): Promise<string | undefined> {
  const { child, ended } = launch({
    program: findProgram(program) ?? program,
    args,
    stdio: ['ignore', 'pipe', 'pipe'],
    timeoutMs: 120_000,
  });
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on('data', (chunk: Buffer) => (printed += chunk.toString()));
  }

  const failure = failureInWords(program, await ended);
  return failure && `${failure}. ${printed.trim().slice(-500)}`.trim();
}

export function variable(name: string): string | undefined {
  return process.env[name];
}

export function variables(): NodeJS.ProcessEnv {
  return process.env;
}

export function isOnPath(program: string): boolean {
  return findProgram(program) !== undefined;
}

/** The clock that files' times go by, which `--now` does not move. */
export function machineTime(): number {
  return Date.now();
}

export function userHome(): string {
  return homedir();
}
