// What the shims of go and cargo share. Each stands first on the path, and runs the real program.
import { spawnSync, type StdioOptions } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { restoreVariables, RUN_FOLDER } from './recorder';

export interface Ran {
  code: number;
  /** Both streams, in the order in which they were written. */
  lines: string[];
}

const NOT_FOUND = 127;

export function runProgram(
  program: string,
  args: readonly string[],
  stdio: StdioOptions = 'inherit',
): number {
  delete process.env.ELECTRON_RUN_AS_NODE;
  restoreVariables();
  const { status, error } = spawnSync(program, args, { stdio });
  if (error) console.error(`${program}: command not found`);
  return error ? NOT_FOUND : (status ?? 1);
}

export function captureProgram(program: string, args: readonly string[]): Ran {
  const path = join(RUN_FOLDER, `${randomUUID()}.log`);
  const log = openSync(path, 'a');
  const code = runProgram(program, args, ['inherit', log, log]);
  closeSync(log);
  return { code, lines: readFileSync(path, 'utf8').split(/\r?\n/) };
}

export function parseJsonLine<T>(line: string): T | undefined {
  try {
    return line.startsWith('{') ? (JSON.parse(line) as T) : undefined;
  } catch {
    return undefined;
  }
}
