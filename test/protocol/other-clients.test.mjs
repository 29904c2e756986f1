// What any client may send, and what it may not be able to take.
import { symlinkSync } from 'node:fs';
import { ResponseError } from 'vscode-languageserver/node';
import { expect, onTestFinished, test } from 'vitest';
import { finding, goal, item, json, plan, urn } from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { CLI, Folder } from '../support/folder.mjs';
import { ProtocolClient, uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

const execute = (client, command, argument) =>
  client.request('workspace/executeCommand', { command: `goalpost.${command}`, arguments: [argument] });
const CYCLE = plan([item('a', ['a'])]);

test('arguments are validated, and only a stray finding is moved', async () => {
  const topic = new TestTopic();
  const client = await serve(topic);
  const uri = uriOf(topic.path(GOAL));
  const contents = topic.contents();
  expect(await execute(client, 'reshape', { uri, add: 'law', rationale: 'r' })).toMatchObject({
    refused: 'The argument "add" must be a list of texts.',
  });
  expect((await execute(client, 'moveFinding', uri)).refused).toContain('not a finding');
  expect((await client.request('goalpost/run', { operation: 'constructor', args: 1 })).reason).toBe('usage');
  expect(topic.contents()).toEqual(contents);
});

test("every command takes a document's URI", async () => {
  const topic = new TestTopic({ 'reports/t/e.json': finding('e', 'cost'), 'bom.json': '\ufeff{}' });
  const client = await serve(topic);
  const on = (command, name = 'reports/t/findings/a.json') =>
    execute(client, command, uriOf(topic.path(name)));
  expect([
    await on('why'),
    await on('exclude'),
    await on('include'),
    await on('moveFinding', 'reports/t/e.json'),
    await on('removeBom', 'bom.json'),
  ]).toMatchObject([
    { id: urn('a') },
    { excluded: [urn('a')] },
    { excluded: [] },
    { path: topic.path('reports/t/findings/e.json') },
    { path: topic.path('bom.json') },
  ]);
  for (const command of client.capabilities.executeCommandProvider.commands)
    for (const argument of [uriOf(topic.path(GOAL)), 7, { topic: [] }])
      await execute(client, command.slice('goalpost.'.length), argument);
});

test('a setting of the wrong type is named once, and marks no file', async () => {
  const folder = new Folder({ 'other.json': {}, 'p.json': CYCLE });
  const client = await serve(folder, ['other.json', 'p.json'], {
    options: { settings: { files: { goals: 'x', plans: [1] }, rules: { 'plan/cycle': 3 } } },
  });
  await expect
    .poll(() => client.pushed.get(uriOf(folder.path('p.json'))))
    .toMatchObject([{ code: 'plan/cycle', severity: 1 }]);
  expect(client.codes(folder.path('other.json'))).toBeUndefined();
  expect(client.received.filter(({ method }) => method === 'window/showMessage')).toMatchObject([
    { params: { message: expect.stringContaining('goalpost.files.goals') } },
  ]);
});

test('a client that refuses registrations, and asks for no snippets or Markdown, gets none', async () => {
  const topic = new TestTopic();
  const client = new ProtocolClient([CLI, 'lsp']);
  const path = topic.path(GOAL);
  onTestFinished(() => client.stop());
  client.handlers['client/registerCapability'] = () => new ResponseError(-32601, 'No.');
  await client.initialize(
    [topic.root],
    { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } },
    { extension: true },
  );
  await client.open(path, topic.read(GOAL));
  expect((await client.askAt('hover', path, '"cost"')).contents).toEqual({
    kind: 'plaintext',
    value: expect.stringMatching(/^Dimension cost\n\nVersion \| Findings\ngv-/),
  });
  await client.type(path, '"dimensions"', '"":1, "dimensions"');
  const { items } = await client.askAt('completion', path, '  ""');
  expect([items.length > 0, JSON.stringify(items).match(/\$\{?\d|"markdown"|"insertTextFormat":2/)]).toEqual([
    true,
    null,
  ]);
  await client.request('shutdown');
  await expect(client.lenses(path)).rejects.toMatchObject({ code: -32600 });
});

test('changes behind links, and a new plan in an old folder, are noticed', async () => {
  const topic = new TestTopic({ 'docs/deep/keep.txt': '' });
  const elsewhere = new Folder({ 'e.json': finding('e', 'cost') });
  symlinkSync(elsewhere.path('e.json'), topic.path('reports/t/findings/e.json'));
  const client = await serve(topic, [GOAL]);
  const lenses = () => client.lenses(topic.path(GOAL));
  await expect.poll(lenses).toContain('cost: 3 members, 1 stale');
  elsewhere.write({ 'e.json': finding('e', 'risk') });
  await expect.poll(lenses).toContain('risk: 2 members');
  topic.write({ 'first.plan.json': CYCLE });
  await expect.poll(() => client.codes(topic.path('first.plan.json'))).toEqual(['plan/cycle']);
  // The server searches once more a second after anything arrives, which would hide a missing watch.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  topic.write({ 'docs/deep/new.plan.json': CYCLE });
  await expect.poll(() => client.codes(topic.path('docs/deep/new.plan.json'))).toEqual(['plan/cycle']);
});

test('an agent that never pauses holds up neither kept copies nor closed files', async () => {
  const topic = new TestTopic({ 'bad.plan.json': CYCLE });
  const kept = new Folder();
  const agent = setInterval(
    () => topic.write({ 'reports/t/findings/a.json': finding('a', 'cost', { at: new Date() }) }),
    20,
  );
  try {
    const client = await serve(topic, [GOAL], { options: { keptCopies: kept.root } });
    await expect
      .poll(() => [client.codes(topic.path('bad.plan.json')), kept.has(`${idOf(goal())}.json`)])
      .toEqual([['plan/cycle'], true]);
  } finally {
    clearInterval(agent);
  }
});

test('an emptied goal is damaged, and one that changed under unsaved edits is two drafts', async () => {
  const topic = new TestTopic();
  await topic.run('snapshot');
  const client = await serve(topic, [GOAL]);
  const path = topic.path(GOAL);
  await expect.poll(() => client.lenses(path)).toContain('current');
  await client.change(path, [{ text: '' }]);
  expect(await client.lenses(path)).toEqual([`damaged; it was ${idOf(goal())}`, 'Restore']);
  await client.change(path, [{ text: json(goal(['cost'])) }]);
  topic.write({ [GOAL]: goal(['risk']) });
  await expect.poll(() => client.lenses(path)).toContain('Compare and Choose');
  await expect.poll(() => client.codes(path)).toContain('goal/two-drafts');
});

test('findings go stale at midnight with no file changing', async () => {
  const topic = new TestTopic({
    'reports/t/findings/c.json': finding('c', 'risk', { at: '2026-05-03', types: ['website'] }),
    'clock.cjs':
      "const real = Date.now, start = real(); Date.now = () => Date.parse('2026-06-01T23:59:57Z') + real() - start;",
  });
  const client = new ProtocolClient(['--require', topic.path('clock.cjs'), CLI, 'lsp']);
  onTestFinished(() => client.stop());
  await client.initialize([]);
  await client.open(topic.path('reports/t/findings/c.json'), topic.read('reports/t/findings/c.json'));
  await expect.poll(() => client.codes(topic.path('reports/t/findings/c.json'))).toEqual(['finding/stale']);
});
