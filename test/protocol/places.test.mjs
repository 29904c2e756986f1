// Where a document may be, other than in the one plain folder of a workspace.
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { goal, GOVERNOR, governor, item, json, plan, harness } from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

const COUNTS = '2 carry · 1 re-verify · 0 gap';
const CYCLE = json(plan([item('a', ['a'])]));

test('each root of a workspace has its own config, and takes its diagnostics with it', async () => {
  const one = new TestTopic();
  const two = new TestTopic({ 'harness.config.json': { topics: ['t'], dimensions: ['cost'] } });
  const client = await serve(one, [GOAL], {
    roots: [one.root, two.root],
    capabilities: { workspace: { workspaceFolders: true } },
  });
  await expect
    .poll(() => [client.codes(one.path(GOAL)), client.codes(two.path(GOAL))])
    .toEqual([[], ['goal/undeclared-dimension']]);
  await client.notify('workspace/didChangeWorkspaceFolders', {
    event: { added: [], removed: [{ uri: uriOf(two.root) }] },
  });
  await expect.poll(() => client.codes(two.path(GOAL))).toEqual([]);
});

test('a lone file with no workspace still finds its topic, and follows the disk', async () => {
  const topic = new TestTopic();
  const client = await serve(topic, [GOAL], { roots: [] });
  await expect.poll(() => client.lenses(topic.path(GOAL))).toContain(COUNTS);
  topic.remove('reports/t/findings/c.json');
  await expect.poll(() => client.codes(topic.path(GOAL))).toEqual(['goal/gap']);
});

test('an untitled buffer is checked until it closes, and the old side of a diff never is', async () => {
  const client = await serve(new Folder());
  await client.open('git:/work/p.plan.json?ref', CYCLE);
  await client.open('untitled:Untitled-1', CYCLE);
  await client.open('untitled:Untitled-2', json(goal()));
  expect(await client.lenses('untitled:Untitled-2')).toEqual([idOf(goal())]);
  expect([client.codes('untitled:Untitled-1'), client.codes('git:/work/p.plan.json?ref')]).toEqual([
    ['plan/cycle'],
    undefined,
  ]);
  await client.close('untitled:Untitled-1');
  await expect.poll(() => client.codes('untitled:Untitled-1')).toEqual([]);
});

test('a workspace behind a link, with a link loop, spaces and other scripts in its path', async () => {
  const folder = new Folder(
    Object.fromEntries(Object.entries(harness()).map(([name, content]) => [`real/${name}`, content])),
  );
  const root = 'my 研究 #1 é%20';
  symlinkSync(folder.path('real'), folder.path(root));
  symlinkSync(folder.path('real'), folder.path('real/reports/loop'));
  symlinkSync('self.json', folder.path('real/reports/t/findings/self.json'));
  const client = await serve(folder, [`${root}/${GOAL}`], { roots: [folder.path(root)] });
  await expect.poll(() => client.lenses(folder.path(`${root}/${GOAL}`))).toContain(COUNTS);
  await expect
    .poll(() => client.pushed.get(uriOf(folder.path(`${root}/reports/t/findings/self.json`)))?.[0].message)
    .toContain('links form a loop');
  expect(
    (await client.request('goalpost/run', { operation: 'topics', args: {} })).result.topics,
  ).toHaveLength(1);
});

test.each(['file:///c%3A/work/p.json', 'file:///C:/work/p.json'])(
  '%s is answered as the client spelt it',
  async (uri) => {
    const client = await serve(new Folder());
    await client.open(uri, CYCLE);
    await expect.poll(() => client.codes(uri)).toEqual(['plan/cycle']);
    const [{ edit }] = await client.ask('codeAction', uri, {
      range: client.pushed.get(uri)[0].range,
      context: {},
    });
    expect(Object.keys(edit.changes)).toEqual([uri]);
  },
);

test('a file that is not ours gets nothing, unless a setting claims it', async () => {
  const folder = new Folder({ 'goal.json': { x: 1 }, 'drafts/empty.json': '{}' });
  const client = await serve(folder, ['goal.json', 'drafts/empty.json']);
  expect([
    await client.lenses(folder.path('goal.json')),
    await client.hover(folder.path('goal.json'), '"x"'),
    client.pushed.size,
  ]).toEqual([[], undefined, 0]);
  await client.notify('workspace/didChangeConfiguration', {
    settings: { goalpost: { files: { plans: ['drafts/*.json'] } } },
  });
  await expect.poll(() => client.codes(folder.path('drafts/empty.json'))).toContain('plan/schema');
});

test.each([true, false])('trusted: %s decides whether git is run', async (trusted) => {
  const topic = new TestTopic();
  await topic.run('update');
  topic.commit();
  topic.forgetKeptCopies();
  topic.write({ [GOAL]: goal(['cost']) });
  const client = await serve(topic, [], { options: { trusted } });
  const reply = await client.request('goalpost/run', {
    operation: 'restore',
    args: { topic: topic.path(GOAL) },
  });
  expect(reply.refused ?? reply.report[0]).toContain(
    trusted ? 'from git' : 'git is not searched in an untrusted workspace',
  );
});

test('an untitled draft keeps its governor when a remote window restores it under its own address', async () => {
  const folder = new Folder(governor());
  const file = `untitled:${folder.path('a.plan.json')}`;
  const client = await serve(folder, [], {
    options: { governors: [{ file, governor: folder.path(GOVERNOR) }] },
  });
  const restored = `untitled://host:80${folder.path('a.plan.json')}`;
  await client.open(restored, json(plan([item('a')])));
  expect(await client.lenses(restored)).toContain('governor g');
});
