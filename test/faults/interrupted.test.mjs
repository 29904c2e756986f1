// Every writing operation, cut off at each of its writes.
// The saboteur comes first, since some libraries keep the functions that they find in fs.
import { sabotaged } from '../support/sabotage.cjs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { finding, goal, item, plan, urn } from '../support/documents.mjs';
import { GOAL, idOf, snapshotPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const FIRST = idOf(goal());
const PRELOAD = ['--require', join(import.meta.dirname, '../support/sabotage.cjs')];

/** Two versions, an exclusion, an index, an archived finding and a plan to repair. */
async function prepared(more) {
  const topic = new TestTopic({
    'reports/t/research-index.json': { findings: [{ id: urn('a') }] },
    'reports/t/archive/z.json': finding('z', 'law'),
    'p.json': plan([item('a'), item('b')]),
  });
  await topic.reshape({ drop: ['risk'], exclude: ['a'] });
  await more?.(topic);
  return topic;
}

/** Without half-written dot-files and temporary files, which no program reads, and with random ids evened out. */
function settled(folder) {
  const entries = Object.entries(folder.contents()).filter(([name]) => !/\.tmp-\w+$/.test(name));
  return Object.fromEntries(
    entries.map(([name, text]) => [name, text.replace(/urn:mif:[\da-f-]{36}/g, 'urn:mif:random')]),
  );
}

const VERDICT = ['--verdict', 'survived', '--basis', 'b'];
const OPERATIONS = [
  [['reshape', 't', '--rationale', 'r', '--add-dimension', 'law']],
  [['reshape', 't', '--rationale', 'back', '--add-dimension', 'risk']],
  [['reshape', 't', '--rationale', 'typed'], (topic) => topic.write({ [GOAL]: goal(['law']) })],
  [
    ['update', 't', '--plan', 'u.json'],
    (topic) => topic.write({ 'reports/t/findings/e.json': finding('e', 'cost') }),
  ],
  [['exclude', 't', 'b']],
  [['include', 't', 'a']],
  [['snapshot', 't'], (topic) => topic.remove(snapshotPath(idOf(goal(['cost']))))],
  [['restore', 't'], (topic) => topic.edit(GOAL, 'move', 'stay')],
  [['recover', 't'], (topic) => (topic.commit(), topic.edit(snapshotPath(FIRST), 'move', 'stay'))],
  [['retire', 't', FIRST]],
  [['revive', 't', FIRST], (topic) => topic.run('retire', { version: FIRST })],
  [['archive', 't'], (topic) => topic.run('retire', { version: FIRST })],
  [['archive', 't', '--restore', 'z']],
  [['verify', 't', 'b', ...VERDICT]],
  [
    [
      'add-finding',
      't',
      '--dimension',
      'cost',
      '--title',
      'x',
      '--content',
      'x',
      '--url',
      'https://example.org/',
      ...VERDICT,
    ],
  ],
  [['init', 'fresh']],
  [['plan', 'new', 'n.json']],
  [['plan', 'fix', 'p.json']],
];

describe.each(['kill', 'ENOSPC'])('%s', (how) => {
  test.each(OPERATIONS.map(([args, more]) => ({ args, more })))('$args', async ({ args, more }) => {
    const start = await prepared(more);
    const copy = () => Folder.copyOf(start.root);
    const whole = copy();
    expect((await whole.goalpost(...args)).code).toBe(0);
    expect(settled(whole)).not.toEqual(settled(start));

    for (let step = 1; ; step++) {
      const folder = copy();
      const cut = await sabotaged(step, how, () => folder.goalpost(...args));
      if (cut.code === 0) return expect(step).toBeGreaterThan(1);
      expect(cut).toMatchObject(
        how === 'kill'
          ? { signal: 'SIGKILL' }
          : { code: 1, err: expect.stringContaining('the disk is full') },
      );
      // If only the lock is left, the work is done, and any writing operation clears it.
      const work = (files) => Object.entries(files).filter(([name]) => !name.includes('.run-lock'));
      const done = isDeepStrictEqual(work(settled(folder)), work(settled(whole)));
      const again = await folder.goalpost(...(done ? ['revive', 't', idOf(goal(['cost']))] : args));
      expect([again.code, settled(folder)], `step ${step}: ${again.err}`).toEqual([0, settled(whole)]);
    }
  });
});

test('a kill within this process leaves what a real one does', async () => {
  const start = await prepared();
  const args = ['exclude', 't', 'b'];
  const left = (folder) =>
    Object.entries(settled(folder)).map(([name, text]) =>
      name.includes('.run-lock') ? name.replace(/\.run-lock[^/]+/, '.run-lock.own') : [name, text],
    );
  for (let step = 1; ; step += 3) {
    const real = Folder.copyOf(start.root);
    const simulated = Folder.copyOf(start.root);
    const { signal } = await real.goalpost(...args, { node: PRELOAD, env: { SABOTAGE: `${step}:kill` } });
    expect((await sabotaged(step, 'kill', () => simulated.goalpost(...args))).signal).toBe(signal);
    expect(left(simulated)).toEqual(left(real));
    if (signal === null) return expect(step).toBeGreaterThan(10);
  }
});

test('one rename that fails in passing, as they do on Windows, locks nobody out', async () => {
  for (let step = 1; step <= 4; step++) {
    const topic = new TestTopic();
    const { code } = await sabotaged(step, 'EPERM', () => topic.goalpost('exclude', 't', 'a'));
    expect([code, topic.has('reports/t/.run-lock')]).toEqual([0, false]);
  }
});

test('a read-only folder is named, and nothing changes', async () => {
  const topic = await prepared();
  const before = topic.contents();
  for (const args of [OPERATIONS[0][0], ['plan', 'fix', 'p.json']])
    expect(await topic.goalpost(...args, { node: PRELOAD, env: { SABOTAGE: '1:EROFS' } })).toMatchObject({
      code: 1,
      err: expect.stringContaining('read-only'),
    });
  expect(topic.contents()).toEqual(before);
});

test('twenty concurrent reshapes give one lineage', async () => {
  const topic = new TestTopic();
  const reshape = async (n) => {
    for (;;) {
      const result = await topic.spawnGoalpost(
        'reshape',
        't',
        '--rationale',
        `r${n}`,
        '--add-dimension',
        `d${n}`,
      );
      if (result.code === 0) return;
      expect(result.err).toContain('The topic is locked by');
    }
  };
  await Promise.all(Array.from({ length: 20 }, (_, n) => reshape(n)));
  const { versions } = await topic.run('log');
  expect([versions.length, topic.json(GOAL).dimensions.length]).toEqual([21, 22]);
  expect(versions.map(({ supersedes }) => supersedes)).toEqual([
    null,
    ...versions.slice(0, -1).map(({ version }) => version),
  ]);
  for (const { version } of versions) expect(idOf(topic.read(snapshotPath(version)))).toBe(version);
});
