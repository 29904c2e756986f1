// Every Node process of a test command loads this first. It knows a runner by its path, and has it report to us.
// Any other process is left as it is.
import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { isMainThread } from 'node:worker_threads';
import { listenToMocha } from './mocha';
import {
  isWanted,
  readAdded,
  readOnly,
  record,
  recordStart,
  refuseWatchMode,
  restoreVariables,
  RUN_FOLDER,
} from './recorder';
import { WHOLE_FILE } from './records';

type ReadConfigs = (
  ...args: unknown[]
) => Promise<{ globalConfig: { reporters?: unknown[] }; configs: { testPathIgnorePatterns: string[] }[] }>;

const args = process.argv.slice(2);

function hasFlag(flag: RegExp): boolean {
  return args.some((arg) => flag.test(arg));
}

/** A flag of ours goes last, where a list of the user's cannot swallow it, but before a `--`. */
function addFlags(...flags: string[]): void {
  const end = process.argv.indexOf('--', 2);
  process.argv.splice(end < 0 ? process.argv.length : end, 0, ...flags);
}

function report(): void {
  restoreVariables();
  recordStart();
}

function narrowJest(read: Awaited<ReturnType<ReadConfigs>>, files: readonly string[]): typeof read {
  const others = `^(?!(?:${files.map((file) => file.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|')})$)`;
  const globalConfig = { ...read.globalConfig, passWithNoTests: true, collectCoverage: false };
  const configs = read.configs.map((config) => ({
    ...config,
    testPathIgnorePatterns: [...config.testPathIgnorePatterns, others],
  }));
  return { ...read, globalConfig, configs };
}

/**
 * Naming a reporter on the command line would turn the project's own off. So ours is added to its settings as they are read.
 */
function addJestReporter(jest: string): void {
  const cli = jest.includes('jest-cli') ? jest : createRequire(jest).resolve('jest-cli');
  const config = createRequire(createRequire(cli).resolve('@jest/core'))('jest-config') as {
    readConfigs: ReadConfigs;
  };
  const { readConfigs } = config;
  const only = readOnly();
  const withOurs: ReadConfigs = async (...given) => {
    const read = await readConfigs(...given);
    const reporters = [
      ...(read.globalConfig.reporters ?? [['default', {}]]),
      [join(RUN_FOLDER, 'jest.mjs'), {}],
    ];
    const withReporters = { ...read, globalConfig: { ...read.globalConfig, reporters } };
    return only ? narrowJest(withReporters, only) : withReporters;
  };
  const cached = Object.values(require.cache).find((module) => module?.exports === config);
  if (cached) cached.exports = { __esModule: true, ...config, readConfigs: withOurs };
}

function prepareJest(path: string): void {
  if (hasFlag(/^--watch(?:All)?(?:=true)?$/) && !hasFlag(/^--watchAll=false$/)) refuseWatchMode();
  report();
  addJestReporter(path);
}

function prepareVitest(): void {
  if (hasFlag(/^(?:--watch|-w)$/) && !hasFlag(/^(?:--)?run$/)) refuseWatchMode();
  // Naming a reporter turns the default one off, so that is named too.
  if (!hasFlag(/^--reporter(?:=|$)/)) addFlags('--reporter=default');
  addFlags(`--reporter=${join(RUN_FOLDER, 'vitest.mjs')}`);
  const only = readOnly();
  if (only) addFlags(...only, ...(hasFlag(/^--passWithNoTests/) ? [] : ['--passWithNoTests']));
  report();
}

function prepareMocha(): void {
  if (hasFlag(/^(?:--watch|-w)$/)) refuseWatchMode();
  listenToMocha();
}

/**
 * Codex's sandbox keeps Node from learning what its standard output is, and Node then drops all that is written
 * there. A test file's results go that way.
 */
function mendOutput(): void {
  const streams: [number, Writable][] = [
    [1, process.stdout],
    [2, process.stderr],
  ];
  for (const [descriptor, stream] of streams) {
    if (Object.getPrototypeOf(stream) !== Writable.prototype) continue;
    stream._write = (chunk: Buffer, _encoding, done) => {
      writeFileSync(descriptor, chunk);
      done();
    };
  }
}

/** node:test takes a file that exits early for one that has passed. */
function prepareNodeTestFile(): void {
  if (!isWanted(process.argv[1] ?? '')) process.exit(0);
  restoreVariables();
  mendOutput();
  if (process.execArgv.includes('--test-force-exit')) return;
  const exit = process.exit.bind(process);
  process.exit = (code) => {
    record({ file: process.argv[1] ?? '', name: WHOLE_FILE, status: 'skipped', message: 'it exited early' });
    return exit(code);
  };
}

/** It would put its own options in place of ours. */
function prepareCrossEnv(): void {
  const ours = readAdded().NODE_OPTIONS ?? '';
  process.argv = process.argv.map((arg) =>
    arg.replace(/^NODE_OPTIONS=(["']?)(.*)\1$/, (_all, _quote, own: string) => `NODE_OPTIONS=${ours}${own}`),
  );
}

const RUNNERS: [path: RegExp, prepare: (path: string) => void][] = [
  [/\/cross-env\/.*bin\/cross-env\.js$/, prepareCrossEnv],
  [/\/(?:jest|jest-cli)\/bin\/jest\.js$/, prepareJest],
  [/\/vitest\/vitest\.mjs$/, prepareVitest],
  [/\/mocha\/(?:bin\/_?mocha(?:\.c?js)?|lib\/cli\/cli\.c?js)$/, prepareMocha],
];

function prepareProcess(): void {
  if (process.env.NODE_TEST_CONTEXT !== undefined) return prepareNodeTestFile();
  if (process.execArgv.includes('--test') && process.execArgv.includes('--watch')) refuseWatchMode();

  const [, script = ''] = process.argv;
  const path = existsSync(script) ? realpathSync(script) : script;
  RUNNERS.find(([pattern]) => pattern.test(path.replaceAll('\\', '/')))?.[1](path);
}

// Deno obeys NODE_OPTIONS too, and would ask leave to read the environment.
if (!('Deno' in globalThis) && isMainThread) prepareProcess();
