import { expect, test } from 'vitest';
import { finding, goal, item, json, plan, urn } from '../support/documents.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';
import { checkFix } from '../support/check-rule.mjs';

async function pinned(files) {
  const topic = new TestTopic(files);
  await topic.run('snapshot');
  const client = await serve(topic, [GOAL]);
  const path = topic.path(GOAL);
  const problems = () => client.pushed.get(uriOf(path))?.map(({ code, severity }) => `${code} ${severity}`);
  return { topic, client, path, problems };
}

test('a misspelt dimension is one problem, and a draft is an error only once it is saved', async () => {
  const { topic, client, path, problems } = await pinned();
  await client.type(path, '"risk"', '"rsk"');
  await expect.poll(problems).toEqual(['goal/undeclared-dimension 2']);
  await client.type(path, '"rsk"', '"law"');
  await expect.poll(problems).toEqual(['goal/unminted-change 3', 'goal/gap 3']);
  topic.edit(GOAL, '"risk"', '"law"');
  await expect.poll(problems).toEqual(['goal/unminted-change 1', 'goal/gap 3']);
});

test('a saved typo is one error in the editor, and the gate still names the change', async () => {
  const { topic, client, path, problems } = await pinned();
  topic.edit(GOAL, '"risk"', '"rsk"');
  await client.type(path, '"risk"', '"rsk"');
  await expect.poll(problems).toEqual(['goal/undeclared-dimension 1']);
  expect(await topic.goalpost('lint')).toMatchObject({
    code: 1,
    out: expect.stringContaining('goal/unminted-change'),
  });
});

test('a missing comma and a quoted number have fixes', async () => {
  const text = json(goal());
  expect(
    await checkFix(
      { 'goal.json': text.replace(/,(\s+)"dimensions"/, '$1«json/syntax|"dimensions"»') },
      'Add the comma',
    ),
  ).toBe(text);
  const bounded = await checkFix(
    { 'goal.json': goal(undefined, { bound: { max_rounds: '«goal/schema|3»' } }) },
    'Remove the quotes',
  );
  expect(JSON.parse(bounded).bound).toEqual({ max_rounds: 3 });
});

test('the comma is offered in a plan too, where the editor reports the error itself', async () => {
  const folder = new Folder({ 'p.json': json(plan([item('a')])).replace(/,(\s+"title")/, '$1') });
  const client = await serve(folder, ['p.json'], { options: { extension: true } });
  const range = { start: { line: 0, character: 0 }, end: { line: 20, character: 0 } };
  const actions = await client.ask('codeAction', folder.path('p.json'), {
    range,
    context: { diagnostics: [] },
  });
  expect(actions.map(({ title }) => title)).toEqual(['Add the comma']);
});

test('references cover the workspace, and a dimension has them', async () => {
  const { client, path, topic } = await pinned({ 'docs/notes.md': `As ${urn('a')} says.` });
  const names = async (file, text) =>
    (await client.askAt('references', file, text, { context: { includeDeclaration: true } })).map(({ uri }) =>
      uri.split('/').at(-1),
    );
  await expect
    .poll(() => names(path, 'cost"'))
    .toEqual(['goal.json', `goal-${idOf(goal())}.json`, 'a.json', 'b.json']);
  const first = 'reports/t/findings/a.json';
  await client.open(topic.path(first), topic.read(first), 'json');
  expect(await names(topic.path(first), urn('a'))).toContain('notes.md');
});

test('the page lists stale findings a hundred at a time, with claim and sources', async () => {
  const many = Array.from({ length: 120 }, (_, n) => [
    `reports/t/findings/s${n}.json`,
    finding(`s${n}`, 'cost', {
      at: '2020-01-01',
      content: `Claim ${n}`,
      citations: [{ url: 'https://example.org/' }],
    }),
  ]);
  const topic = new TestTopic(Object.fromEntries(many));
  const result = await topic.run('page', { page: 50 });
  expect([result.stale, result.page, result.stale_rows.length]).toEqual([121, 2, 21]);
  expect(result.stale_rows.at(-1)).toMatchObject({
    claim: 'Claim 99',
    sources: [{ url: 'https://example.org/' }],
  });
});

test('a million mistakes give a capped list under a small heap', async () => {
  const folder = new Folder({ 'goal.json': JSON.stringify(goal(Array.from({ length: 1e6 }, (_, n) => n))) });
  const { code, out } = await folder.goalpost('lint', { node: ['--max-old-space-size=256'] });
  expect([code, out.includes('The list is capped')]).toEqual([1, true]);
});

test('on the page, a version that was returned to has the changes of each of its steps', async () => {
  const topic = new TestTopic();
  await topic.reshape({ add: ['law'] });
  await topic.reshape({ drop: ['law'] });
  expect((await topic.run('page')).changes).toEqual([
    null,
    ['dimensions: added law'],
    ['dimensions: removed law'],
  ]);
});
