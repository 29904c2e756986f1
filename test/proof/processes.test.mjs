// However a check ends, nothing that it started goes on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { CLI } from '../support/command.mjs';
import { checking } from '../support/documents.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';
import { serve } from '../support/server.mjs';

const SLEEPER = `sh -c 'echo $$ > pid.new; mv pid.new pid; exec sleep 100'`;
const UNTIL_STARTED = 'until test -e pid; do sleep 0.05; done';
const ESCAPES = [
  ['in a group of its own', `timeout 100 ${SLEEPER} && true`],
  ['in a session of its own, with no parent', `(setsid ${SLEEPER} &); sleep 100`],
  ['with no environment', `env -i PATH="$PATH" setsid -w ${SLEEPER} && true`],
  ['with no environment and no parent', `(env -i PATH="$PATH" timeout 100 ${SLEEPER} &); sleep 100`],
];

const running = (command) => new TestTopic({ [GOAL]: checking({ c: `${command} exits 0` }) });
const started = (topic) => expect.poll(() => topic.has('pid')).toBe(true);

async function expectEnded(topic) {
  const sleeper = { ...NODE_HOST.ownProcess(), pid: Number(topic.read('pid')) };
  onTestFinished(() => NODE_HOST.isRunning(sleeper) && process.kill(sleeper.pid, 'SIGKILL'));
  await expect.poll(() => NODE_HOST.isRunning(sleeper)).toBe(false);
}

test.each(ESCAPES)('a cancel ends a child %s', async (_, command) => {
  const topic = running(command);
  const cancel = new AbortController();
  const deciding = topic.run('checks', { run: true }, { signal: cancel.signal });
  await started(topic);
  cancel.abort();
  expect((await deciding).checks[0].note).toBe('cancelled');
  await expectEnded(topic);
});

test('a check that exits takes its daemon with it', async () => {
  const topic = running(`(setsid ${SLEEPER} &); ${UNTIL_STARTED}`);
  expect((await topic.run('checks', { run: true })).verdict).toBe('met');
  await expectEnded(topic);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])('%s ends Goalpost, and the whole tree first', async (signal) => {
  const topic = running(ESCAPES[1][1]);
  const goalpost = spawn(process.execPath, [CLI, 'checks', '--run'], { cwd: topic.root, stdio: 'ignore' });
  await started(topic);
  goalpost.kill(signal);
  expect(await once(goalpost, 'exit')).toEqual([null, signal]);
  await expectEnded(topic);
});

test('a server that exits ends the check that it was running', async () => {
  const topic = running(ESCAPES[0][1]);
  const client = await serve(topic, [GOAL]);
  const args = { topic: topic.path('reports/t'), run: true };
  client.request('goalpost/run', { operation: 'checks', args }).catch(() => undefined);
  await started(topic);
  await client.stop();
  await expectEnded(topic);
});

test('a missing shell is named', async () => {
  const topic = running('true');
  const { out } = await topic.goalpost('checks', '--run', { env: { PATH: topic.path('nowhere') } });
  expect(out).toContain('not started: bash is not on the path');
});

test.each([
  ['is longer than the system takes', `true ${'x'.repeat(1_100_000)}`, 'the command is too long'],
  ['holds a NUL', 'true \0', 'without null bytes'],
])('a command that %s is unknown, with the cause', async (_, command, cause) => {
  const { checks } = await running(command).run('checks', { run: true });
  expect(checks).toMatchObject([{ status: 'unknown', note: expect.stringContaining(cause) }]);
});

test('a timeout ends a child in a group of its own', async () => {
  const topic = running(ESCAPES[0][1]);
  const { checks } = await topic.run('checks', { run: true, timeout: 2 });
  expect(checks[0].note).toBe('timed out after 2 s');
  await expectEnded(topic);
});

test('a signal that comes just as a child ends is not lost', async () => {
  const topic = new TestTopic({ [GOAL]: checking({ first: 'true exits 0', second: 'sleep 5 exits 0' }) });
  topic.write({
    'signal.cjs': `const { ChildProcess } = require('node:child_process');
const { emit } = ChildProcess.prototype;
ChildProcess.prototype.emit = function (event, ...args) {
  if (event === 'close') process.kill(process.pid, 'SIGTERM');
  return emit.call(this, event, ...args);
};`,
  });
  expect((await topic.goalpost('checks', '--run', { node: ['--require', './signal.cjs'] })).signal).toBe(
    'SIGTERM',
  );
});

test('nor does one that comes just as a child starts leave it running', async () => {
  const topic = running(SLEEPER);
  topic.write({
    'signal.cjs': `const { ChildProcess } = require('node:child_process');
const { spawn } = ChildProcess.prototype;
ChildProcess.prototype.spawn = function (options) {
  const result = spawn.call(this, options);
  if (!options.envPairs.some((pair) => pair.startsWith('GOALPOST_TOPIC'))) return result;
  while (!require('node:fs').existsSync('pid'));
  process.kill(process.pid, 'SIGTERM');
  return result;
};`,
  });
  await topic.goalpost('checks', '--run', { node: ['--require', './signal.cjs'] });
  await expectEnded(topic);
});
