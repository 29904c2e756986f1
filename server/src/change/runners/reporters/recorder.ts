// Writes records from inside a runner's process.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECORDS_VARIABLE, RESTORE_VARIABLE, type RunnerRecord } from './records';

/** The preload and a reporter are separate bundles in one process, and share this. A name would count as a leak. */
const FILE = Symbol.for('goalpost.recordsFile');
const shared = globalThis as { [FILE]?: string };

const LONGEST_MESSAGE = 1000;

/** Writes at once, since the process may exit at any moment. Does nothing in a runner that a test started. */
export function record(entry: RunnerRecord): void {
  if (shared[FILE] === undefined) return;
  const message = 'message' in entry ? entry.message?.slice(0, LONGEST_MESSAGE) : undefined;
  appendFileSync(shared[FILE], `${JSON.stringify({ ...entry, message })}\n`);
}

/** Makes this process one that reports. */
export function openRecords(): void {
  const folder = process.env[RECORDS_VARIABLE];
  if (folder !== undefined) shared[FILE] = join(folder, `${randomUUID()}.jsonl`);
}

/** The same, and whatever it starts gets the environment that the user had. */
export function claimRecords(): void {
  if (process.env[RECORDS_VARIABLE] === undefined) return;
  openRecords();

  const own = JSON.parse(process.env[RESTORE_VARIABLE] ?? '{}') as Record<string, string | null>;
  for (const [name, value] of Object.entries({
    ...own,
    [RECORDS_VARIABLE]: null,
    [RESTORE_VARIABLE]: null,
  })) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
}

/** A runner in watch mode would never end, so it is stopped before it begins. */
export function refuseWatchMode(): never {
  claimRecords();
  record({ event: 'watching' });
  process.exit(1);
}
