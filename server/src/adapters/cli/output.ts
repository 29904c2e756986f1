// Prints a result on standard output, and everything else on standard error.
import { isatty } from 'node:tty';
import { millisecondsSinceStart } from '../../base/host/clock';
import { objectOf } from '../../base/json/values';
import { shownPath } from '../../base/store/paths';
import { jsonText } from '../../core/sections';
import type { CompletedRun } from '../../engine/run';
import { escapeForTerminal } from '../../protocol/text';

const QUIET_MS = 500;
const REDRAW_MS = 100;

let drawnAt: number | undefined;

/** One line on a terminal's standard error, only once the work has proved long. `done >= total` clears it. */
export function showProgress(label: string, done: number, total: number): void {
  const now = millisecondsSinceStart();
  // A script or an agent, too, must hear why nothing is happening.
  if (total === Infinity) return printMessage(`${label}.`);
  if (done >= total) {
    if (drawnAt !== undefined) process.stderr.write('\r\x1b[K');
    drawnAt = undefined;
  } else if (now > QUIET_MS && now - (drawnAt ?? 0) > REDRAW_MS && process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${label}${total > 1 ? `: ${done} of ${total}` : ''}`);
    drawnAt = now;
  }
}

export function printMessage(message: string): void {
  showProgress('', 0, 0);
  process.stderr.write(`${escapeForTerminal(message)}\n`);
}

export interface CommonOptions {
  format: string;
  now?: number;
  dryRun?: boolean;
  governor?: string;
  active?: string[];
}

export async function printResult(
  ran: CompletedRun<unknown>,
  { format, dryRun }: CommonOptions,
): Promise<void> {
  const { result, report, warnings, notes = [], changes } = ran;
  const own = await ran.print?.[format]?.({
    colour: isatty(process.stdout.fd) && process.stdout.hasColors(),
  });
  showProgress('', 0, 0);
  process.stdout.write(
    own ??
      (format === 'json'
        ? jsonText(dryRun ? { ...objectOf(result), changes } : result)
        : report.map((line) => `${line}\n`).join('')),
  );
  for (const line of [...warnings.map((warning) => `warning: ${warning}`), ...notes]) printMessage(line);
  if (ran.failed) process.exitCode = 1;
  if (!dryRun) return;
  const shown = (path: string): string => shownPath(path, process.cwd());
  for (const { action, path, to } of changes) {
    printMessage(`would ${action} ${shown(path)}${to ? ` to ${shown(to)}` : ''}`);
  }
  printMessage('Dry run: nothing was written.');
}
