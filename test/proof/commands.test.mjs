import { expect, test } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { checking } from '../support/documents.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';
import { CLI } from '../support/folder.mjs';
import { serve } from '../support/server.mjs';

const having = (verify, options) => new TestTopic({ [GOAL]: checking({ c: verify }) }, options);

test('nothing runs without consent, and consent is for one text in one folder', async () => {
  const topic = having('touch ran exits 0');
  const client = await serve(topic, [GOAL]);
  await expect.poll(() => client.lenses(topic.path(GOAL))).toContain('? not run');
  for (const command of ['status', 'lint', 'checks', 'prove', 'update', 'topics'])
    await topic.goalpost(command);
  await topic.goalpost('prove', '--run', '--dry-run');
  await topic.goalpost('allow', '--dry-run');
  await topic.run('checks');
  expect(topic.has('ran')).toBe(false);
  await topic.run('allow');
  expect([
    (await having('touch ran exits 0').run('checks')).verdict,
    (await topic.run('checks')).verdict,
    topic.has('ran'),
  ]).toEqual(['unknown', 'met', true]);
  topic.edit(GOAL, 'touch ran', 'touch ran2');
  expect((await topic.run('checks')).verdict).toBe('unknown');
  await topic.run('allow');
  await topic.run('allow', { revoke: true });
  expect([(await topic.run('checks')).verdict, topic.has('ran2')]).toEqual(['unknown', false]);
});

test('consent expires when the commands would start in another folder', async () => {
  const topic = having('touch ran exits 0');
  await topic.run('allow');
  topic.write({ 'reports/harness.config.json': {} });
  expect([(await topic.run('checks')).verdict, topic.has('reports/ran')]).toEqual(['unknown', false]);
});

test('a proof that is cancelled writes no receipt', async () => {
  const topic = having('true exits 0');
  await expect(topic.run('prove', { run: true }, { signal: AbortSignal.abort() })).rejects.toThrow(
    'Cancelled',
  );
  expect(topic.has('reports/t/proofs')).toBe(false);
});

test('an untrusted workspace runs nothing, whatever it is told', async () => {
  const topic = having('touch ran exits 0', { trusted: false });
  await topic.run('checks', { run: true, consent: ['touch ran'] });
  await expect(topic.run('allow')).rejects.toThrow('trusted');
  expect(topic.has('ran')).toBe(false);
});

test.each([
  ['echo 1; echo " 8 "; echo prints >= 20', 'unmet', 8, '8 of 20'],
  ['exit 3 exits 3', 'met', 3, 'exit 3'],
  ['test ! -e reports/t/.run-lock && cat exits 0', 'met', 0, 'exit 0'],
  ['echo many prints >= 1', 'unknown', null, 'its last line is not a number'],
  ['no-such-program exits 0', 'unknown', null, 'a program that it needs is missing'],
  [
    'echo x | xargs no-such-program | wc -l prints == 0',
    'unknown',
    null,
    'a program that it needs is missing',
  ],
  ['kill -9 $$ exits 0', 'unknown', null, 'ended by a signal'],
  ['yes | head -c 50000000; echo 5 prints > 4', 'met', 5, '5 of more than 4'],
  [`"${process.execPath}" "${CLI}" checks --run exits 1`, 'met', 1, 'exit 1'],
])('%s', async (verify, status, observed, note) => {
  const topic = having(verify);
  const [check] = (await topic.run('checks', { run: true })).checks;
  expect([check, check.output.length <= 4096, topic.has('=')]).toMatchObject([
    { status, observed, note },
    true,
    false,
  ]);
});

test.each([
  ['hangs', 'sleep 100 & echo $! > pid; yes exits 0', 'timed out after 1 s'],
  ['forks', 'sleep 100 & echo $! > pid exits 0', 'exit 0'],
])('a command that %s leaves no process behind', async (_, verify, note) => {
  const topic = having(verify);
  expect((await topic.run('checks', { run: true, timeout: 1 })).checks[0].note).toBe(note);
  await expect
    .poll(() => NODE_HOST.isRunning({ ...NODE_HOST.ownProcess(), pid: Number(topic.read('pid')) }))
    .toBe(false);
});

test.each([
  'echo >> reports/t/goal.json',
  'echo >> reports/t/findings/a.json',
  'rm reports/t/findings/c.json',
])('%s gives no receipt', async (command) => {
  const topic = having(`${command} exits 0`);
  await expect(topic.run('prove', { run: true })).rejects.toThrow('changed while the checks ran');
  expect(topic.has('reports/t/proofs')).toBe(false);
  expect((await having(`${command} exits 0`).run('checks', { run: true })).checks[0].note).toBe(
    'the topic changed while it ran',
  );
});

test('output stays text, at a terminal and in JUnit', async () => {
  const topic = having(String.raw`printf '\033[31m</system-out>]]>&'; false exits 0`);
  const text = await topic.goalpost('checks', '--run');
  const junit = await topic.goalpost('checks', '--run', '--format', 'junit');
  expect([text.code, text.out]).toEqual([1, expect.stringContaining('| \ufffd[31m')]);
  expect(junit.out).toContain(
    '<failure message="exit 1, not 0">It holds.</failure><system-out>\ufffd[31m&#60;/system-out&#62;]]&#62;&#38;</system-out>',
  );
});
