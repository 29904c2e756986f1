// Writes records from inside a runner's process.
import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ADDED_FILE, ONLY_FILE, type RunnerRecord } from './records';

export const RUN_FOLDER = dirname(fileURLToPath(import.meta.url));

/** The preload and a reporter are separate bundles in one process, and share this. A name would count as a leak. */
const FILE = Symbol.for('goalpost.recordsFile');
const shared = globalThis as { [FILE]?: string };
const LONGEST_MESSAGE = 1000;

/** Writes at once, since the process may exit at any moment. */
export function record(entry: RunnerRecord): void {
  shared[FILE] ??= join(RUN_FOLDER, `${randomUUID()}.jsonl`);
  const message = 'message' in entry ? entry.message?.slice(0, LONGEST_MESSAGE) : undefined;
  appendFileSync(shared[FILE], `${JSON.stringify({ ...entry, message })}\n`);
}

export function readAdded(): Record<string, string> {
  return JSON.parse(readFileSync(join(RUN_FOLDER, ADDED_FILE), 'utf8')) as Record<string, string>;
}

export function readOnly(): string[] | undefined {
  const path = join(RUN_FOLDER, ONLY_FILE);
  return existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as string[]) : undefined;
}

export function isWanted(file: string, only = readOnly()): boolean {
  return only === undefined || !existsSync(file) || only.includes(realpathSync.native(file));
}

export function recordStart(): void {
  record({ event: 'started', isPartial: readOnly() !== undefined });
}

/** The tests, and whatever they start, get the environment that the user had. So a runner among them reports nothing. */
export function restoreVariables(): void {
  for (const [name, ours] of Object.entries(readAdded())) {
    const value = process.env[name];
    // Ours ends in a separator, which is left off where the user had no value.
    const own = value?.replace(ours, '').replace(ours.slice(0, -1), '');
    if (own) process.env[name] = own;
    else if (own !== value) delete process.env[name];
  }
}

/** A runner in watch mode would never end, so it is stopped before it begins. */
export function refuseWatchMode(): never {
  record({ event: 'watching' });
  process.exit(1);
}
