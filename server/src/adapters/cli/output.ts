// Prints a result on standard output, and everything else on standard error.
import { isatty } from 'node:tty';
import { objectOf } from '../../base/json/values';
import { shownPath } from '../../base/store/paths';
import { jsonText } from '../../core/sections';
import type { CompletedRun } from '../../engine/run';
import { escapeForTerminal } from '../../protocol/text';
import type { CommonOptions } from './options';
import { showProgress } from './progress';

export function printMessage(message: string): void {
  showProgress('', 0, 0);
  process.stderr.write(`${escapeForTerminal(message)}\n`);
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
