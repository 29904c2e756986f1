// Every Node process of a test command loads this first. It knows a runner by its path, and has it report to us.
// Any other process is left as it is.
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { listenToMocha } from './mocha';
import { claimRecords, record, refuseWatchMode } from './recorder';
import { RECORDS_VARIABLE, WHOLE_FILE } from './records';

const args = process.argv.slice(2);

function hasFlag(flag: RegExp): boolean {
  return args.some((arg) => flag.test(arg));
}

/** A flag of ours goes last, where a list of the user's cannot swallow it, but before a `--`. */
function addFlags(...flags: string[]): void {
  const end = process.argv.indexOf('--', 2);
  process.argv.splice(end < 0 ? process.argv.length : end, 0, ...flags);
}

/** Naming a reporter turns the default one off, so that is named too. */
function addReporter(flag: string, file: string): void {
  const hasOwn = args.some((arg) => arg.split('=')[0] === flag);
  addFlags(...(hasOwn ? [] : [`${flag}=default`]), `${flag}=${join(__dirname, file)}`);
  claimRecords();
  record({ event: 'started' });
}

function prepareJest(): void {
  if (hasFlag(/^--watch(?:All)?(?:=true)?$/) && !hasFlag(/^--watchAll=false$/)) refuseWatchMode();
  addReporter('--reporters', 'jest.mjs');
}

function prepareVitest(): void {
  if (hasFlag(/^(?:--watch|-w)$/) && !hasFlag(/^(?:--)?run$/)) refuseWatchMode();
  addReporter('--reporter', 'vitest.mjs');
}

function prepareMocha(): void {
  if (hasFlag(/^(?:--watch|-w)$/)) refuseWatchMode();
  listenToMocha();
}

/** node:test takes a file that exits early for one that has passed. */
function prepareNodeTestFile(): void {
  claimRecords();
  if (process.execArgv.includes('--test-force-exit')) return;
  const exit = process.exit.bind(process);
  process.exit = (code) => {
    record({ file: process.argv[1] ?? '', name: WHOLE_FILE, status: 'skipped', message: 'it exited early' });
    return exit(code);
  };
}

const RUNNERS: [path: RegExp, prepare: () => void][] = [
  [/\/(?:jest|jest-cli)\/bin\/jest\.js$/, prepareJest],
  [/\/vitest\/vitest\.mjs$/, prepareVitest],
  [/\/mocha\/(?:bin\/_?mocha(?:\.c?js)?|lib\/cli\/cli\.c?js)$/, prepareMocha],
];

function prepareProcess(): void {
  if (process.env.NODE_TEST_CONTEXT !== undefined) return prepareNodeTestFile();
  if (process.execArgv.includes('--test') && process.execArgv.includes('--watch')) refuseWatchMode();

  const [, script = ''] = process.argv;
  const path = existsSync(script) ? realpathSync(script) : script;
  RUNNERS.find(([pattern]) => pattern.test(path.replaceAll('\\', '/')))?.[1]();
}

if (process.env[RECORDS_VARIABLE] !== undefined) prepareProcess();
