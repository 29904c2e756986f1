// Runs `goalpost` for a test: in this process, which is far quicker, or as the built command.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { vi } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { NOW } from './documents.mjs';

export const CLI = join(ROOT, 'dist/cli.js');

function emptyResult() {
  const result = { out: '', err: '', json: () => JSON.parse(result.out) };
  return result;
}

/** `node` is Node's own flags. */
export function runInNewProcess(cwd, args, { node = [], env = {} } = {}) {
  const child = spawn(process.execPath, [...node, CLI, ...args], {
    cwd,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, GOALPOST_NOW: NOW, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const result = emptyResult();
  child.stdout.setEncoding('utf8').on('data', (chunk) => (result.out += chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk) => (result.err += chunk));
  return new Promise((resolve) =>
    child.on('close', (code, signal) => resolve(Object.assign(result, { code, signal }))),
  );
}

async function borrowProcess(cwd, args, env, isTerminal) {
  const { runCommandLine } = await import('../../server/src/adapters/cli/main');
  const result = emptyResult();
  const capture = (stream, key) =>
    vi.spyOn(stream, 'write').mockImplementation((text) => Boolean((result[key] += text)));
  const spies = [capture(process.stdout, 'out'), capture(process.stderr, 'err')];
  const ownFolder = process.cwd();
  for (const [name, value] of Object.entries({ GOALPOST_NOW: NOW, ...env })) vi.stubEnv(name, value);
  process.chdir(cwd);
  process.stdin.isTTY = isTerminal;
  try {
    await runCommandLine([process.execPath, CLI, ...args]);
    return Object.assign(result, { code: process.exitCode ?? 0, signal: null });
  } finally {
    process.exitCode = undefined;
    process.chdir(ownFolder);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}

let lastRun = Promise.resolve();

/** Runs take turns, since each borrows the working folder, the environment and the output streams. */
export function runInThisProcess(cwd, args, { env = {}, isTerminal = true } = {}) {
  const run = () => borrowProcess(cwd, args, env, isTerminal);
  lastRun = lastRun.then(run, run);
  return lastRun;
}
