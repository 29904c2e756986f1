// Agents rewrite these folders while the editor is open.
import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { finding, goal, item, plan } from '../support/documents.mjs';
import { GOAL, idOf, membersPath, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

const FINDINGS = 'reports/t/findings';
const many = (amount) =>
  Object.fromEntries(
    Array.from({ length: amount }, (_, n) => [`${FINDINGS}/n${n}.json`, finding(`n${n}`, 'risk')]),
  );
const counts = (client, topic) => expect.poll(async () => (await client.lenses(topic.path(GOAL)))[2]);
const reported = (client) =>
  [...client.pushed]
    .filter(([, list]) => list.length > 0)
    .map(([uri]) => uri.split('/').slice(-2).join('/'))
    .sort();

describe('with a client that watches no files', () => {
  test('a folder is deleted, created whole, and renamed', async () => {
    const topic = new TestTopic();
    const client = await serve(topic, [GOAL]);
    await counts(client, topic).toBe('2 carry · 1 re-verify · 0 gap');
    topic.copy(FINDINGS, 'spare');
    topic.remove(FINDINGS);
    await counts(client, topic).toBe('0 carry · 0 re-verify · 2 gap');
    renameSync(topic.path('spare'), topic.path(FINDINGS));
    await counts(client, topic).toBe('2 carry · 1 re-verify · 0 gap');
    topic.write({ [`${FINDINGS}/x.json`]: '{"@id": "urn:mif:x", "exten' });
    await expect.poll(() => reported(client)).toEqual(['findings/x.json']);
    topic.write({ [`${FINDINGS}/x.json`]: finding('x', 'cost') });
    await counts(client, topic).toBe('3 carry · 1 re-verify · 0 gap');
    await expect.poll(() => reported(client)).toEqual([]);
  });

  test('the diagnostics of a topic move with it, and go with it', async () => {
    const topic = new TestTopic({ [GOAL]: goal(['law']) });
    const client = await serve(topic);
    await expect.poll(() => reported(client)).toEqual(['t/goal.json']);
    renameSync(topic.path('reports/t'), topic.path('reports/u'));
    await expect.poll(() => reported(client)).toEqual(['u/goal.json']);
    topic.remove('reports');
    await expect.poll(() => reported(client)).toEqual([]);
  });

  test('a branch is switched', async () => {
    const topic = new TestTopic();
    topic.commit();
    topic.git('checkout', '-qb', 'next');
    const { version } = await topic.reshape({ drop: ['risk'] });
    topic.write({ [`${FINDINGS}/x.json`]: finding('x', 'cost') });
    topic.commit();
    const client = await serve(topic);
    await expect.poll(() => client.codes(topic.path(membersPath(version)))).toEqual(['members/out-of-date']);
    topic.git('checkout', '-q', '-');
    await expect.poll(() => reported(client)).toEqual([]);
    await client.open(topic.path(GOAL), topic.read(GOAL));
    await expect
      .poll(async () => (await client.lenses(topic.path(GOAL))).slice(0, 3))
      .toEqual([idOf(goal()), 'current', '2 carry · 1 re-verify · 0 gap']);
  });

  test('1,000 findings are written in a burst', async () => {
    const topic = new TestTopic();
    const client = await serve(topic, [GOAL]);
    await counts(client, topic).toBe('2 carry · 1 re-verify · 0 gap');
    topic.write(many(1000));
    await counts(client, topic).toBe('1002 carry · 1 re-verify · 0 gap');
    await expect.poll(() => reported(client)).toEqual([]);
  });
});

test("a client's watcher need report only the folder that arrived", async () => {
  const folder = new Folder({ 'deep/down/keep.txt': '' });
  const client = await serve(folder, [], {
    capabilities: { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
  });
  await client.request('goalpost/run', { operation: 'topics', args: {} });
  folder.write({ 'deep/down/new/a/p.plan.json': plan([item('a', ['a'])]) });
  await client.notify('workspace/didChangeWatchedFiles', {
    changes: [{ uri: uriOf(folder.path('deep/down/new')), type: 1 }],
  });
  await expect.poll(() => reported(client)).toEqual(['a/p.plan.json']);
});

test('indexing shows progress, shows no partial count, holds up no diagnostic, and can be cancelled', async () => {
  const topic = new TestTopic({ ...many(20_000), [GOAL]: goal(['cost', 'risk', 'cost']) });
  const client = await serve(topic, [], { capabilities: { window: { workDoneProgress: true } } });
  const path = topic.path(GOAL);
  client.handlers['$/progress'] = ({ token, value }) =>
    value.kind === 'begin' && client.notify('window/workDoneProgress/cancel', { token });
  await client.open(path, topic.read(GOAL));
  expect((await client.lenses(path))[2]).toBe('counting findings…');
  expect(client.codes(path)).toEqual(['goal/duplicate-dimension']);
  await counts(client, topic).toBe('counting cancelled');
  client.handlers = {};
  expect(
    (await client.request('goalpost/run', { operation: 'status', args: { topic: path } })).result.members,
  ).toHaveLength(20_003);
  await counts(client, topic).toBe('20002 carry · 1 re-verify · 0 gap');
});

test('a version that an agent overwrites is restored from the copy that was kept, and nothing is written unasked', async () => {
  const topic = new TestTopic();
  const kept = new Folder();
  await topic.run('update');
  const before = topic.contents();
  const client = await serve(topic, [], { options: { keptCopies: kept.root } });
  await expect.poll(() => kept.has(`${idOf(goal())}.json`)).toBe(true);
  expect(topic.contents()).toEqual(before);
  topic.write({ [GOAL]: goal(['cost']) });
  await expect.poll(() => client.codes(topic.path(GOAL))).toContain('goal/unminted-change');
  await client.request('workspace/executeCommand', {
    command: 'goalpost.restore',
    arguments: [uriOf(topic.path(GOAL))],
  });
  expect(topic.contents()).toEqual(before);
});

test('a buffer with no edits that the editor has not reloaded shows the problems and lenses of the saved file', async () => {
  const topic = new TestTopic();
  const client = await serve(topic, [GOAL]);
  const shown = () => client.pushed.get(uriOf(topic.path(GOAL)))?.map(({ message }) => message);
  await expect.poll(shown).toEqual([]);
  await topic.goalpost('reshape', 'reports/t', '--add-dimension', 'law', '--rationale', 'It changed.');
  await expect.poll(shown).toEqual(['No finding serves "law" yet.']);
  expect(await client.lenses(topic.path(GOAL))).toEqual(
    expect.arrayContaining([idOf(topic.read(GOAL)), 'current']),
  );
  await client.type(topic.path(GOAL), '"risk"', '"rissk"');
  await expect.poll(() => client.codes(topic.path(GOAL))).toContain('goal/undeclared-dimension');
});
