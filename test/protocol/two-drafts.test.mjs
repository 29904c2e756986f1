// Neither the typed text of a goal nor another writer's is lost, whatever the editor does with them.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { goal, json } from '../support/documents.mjs';
import { GOAL, TestTopic } from '../support/engine.mjs';
import { uriOf } from '../support/protocol.mjs';
import { serve } from '../support/server.mjs';

const TYPED = json(goal(['typed']));
const WRITTEN = json(goal(['written']));

/** An editor that has a goal open. */
class Editor {
  static async open(topic, text = topic.read(GOAL)) {
    const client = await serve(topic, [], { options: { extension: true } });
    await client.open(topic.path(GOAL), text);
    return Object.assign(new Editor(), { topic, client });
  }

  lens = async () => (await this.client.lenses(this.topic.path(GOAL))).join();
  run = (operation, args = {}) =>
    this.client.request('goalpost/run', { operation, args: { topic: this.topic.path(GOAL), ...args } });
  offers = () => this.client.received.filter(({ method }) => method === 'window/showMessageRequest');
  keptTexts = async () =>
    (await this.run('keptCopies')).result.copies.map(({ path }) => readFileSync(path, 'utf8'));

  async type(text) {
    await this.client.change(this.topic.path(GOAL), [{ text }]);
    await this.lens();
  }

  /** The server has heard of the write once this returns. */
  async write(text) {
    this.topic.write({ [GOAL]: text });
    const changes = [{ uri: uriOf(this.topic.path(GOAL)), type: 2 }];
    await this.client.notify('workspace/didChangeWatchedFiles', { changes });
    await this.lens();
  }
}

async function typing() {
  const topic = new TestTopic();
  await topic.run('snapshot');
  const editor = await Editor.open(topic);
  await editor.type(TYPED);
  return editor;
}

async function reload({ client, topic }, meanwhile = {}) {
  const text = client.text(topic.path(GOAL));
  await client.stop();
  topic.write(meanwhile);
  return Editor.open(topic, text);
}

describe.each([
  ['while the window is open', async (editor) => (await editor.write(WRITTEN), editor)],
  ['before a reload', async (editor) => (await editor.write(WRITTEN), reload(editor))],
  ['while the window is closed', (editor) => reload(editor, { [GOAL]: WRITTEN })],
  ['between two reloads', async (editor) => reload(await reload(editor), { [GOAL]: WRITTEN })],
])('another program writes %s', (_, intrude) => {
  test('there are two drafts, and Reshape replaces neither', async () => {
    const editor = await intrude(await typing());
    expect(await editor.lens()).toContain('two drafts');
    expect(await editor.run('reshape', { rationale: 'r' })).toMatchObject({ reason: 'two-drafts' });
    expect(editor.topic.read(GOAL)).toBe(WRITTEN);
  });

  test.each([
    ['Overwrite', (editor) => editor.write(TYPED), WRITTEN],
    ['Revert File', (editor) => editor.type(WRITTEN), TYPED],
  ])('what %s throws away is offered, and listed', async (_, resolve, lost) => {
    const editor = await intrude(await typing());
    await expect.poll(editor.keptTexts).toHaveLength(2);
    await resolve(editor);

    await expect.poll(editor.offers).toHaveLength(1);
    expect(readFileSync(/kept in (.*)/.exec(editor.offers()[0].params.message)[1], 'utf8')).toBe(lost);
    expect(await editor.keptTexts()).toContain(lost);
  });
});

test('with no other writer, typing is a plain draft after a reload, and after a save and another', async () => {
  const first = await reload(await typing());
  expect(await first.lens()).toContain('draft of');

  await first.write(TYPED);
  await first.type(json(goal(['more'])));
  const second = await reload(first);
  expect([await second.lens(), await second.keptTexts()]).toEqual([expect.stringContaining('draft of'), []]);
});

test('a text that Goalpost once wrote is a second draft when it comes back', async () => {
  const editor = await typing();
  await editor.type(json(goal(['cost'])));
  await editor.run('reshape', { rationale: 'r' });
  const minted = editor.topic.read(GOAL);
  await editor.type(minted);

  await editor.type(minted.replace('move', 'stay'));
  await editor.write(minted.replace('move', 'stay'));
  await editor.type(minted.replace('move', 'wait'));
  await editor.topic.run('restore');
  await expect.poll(editor.lens).toContain('two drafts');

  await editor.type(minted);
  expect(await editor.keptTexts()).toContain(minted.replace('move', 'wait'));
});

test("the buffer under Goalpost's own write is no second draft, until more is typed in it", async () => {
  const editor = await typing();
  await editor.type(json(goal(['cost'])));
  await editor.run('reshape', { rationale: 'r' });
  expect([await editor.lens(), await editor.keptTexts()]).toEqual([expect.stringContaining('current'), []]);

  await editor.type(TYPED);
  expect(await editor.lens()).toContain('two drafts');
});

test.each([
  ['empty', ''],
  ['half written', TYPED.slice(0, 40)],
])('a save that is seen while the file is %s is no second draft', async (_, partial) => {
  const editor = await typing();
  await editor.write(partial);
  expect(await editor.lens()).not.toContain('two drafts');
  await expect.poll(editor.keptTexts).toEqual([TYPED]);

  await editor.write(TYPED);
  await expect.poll(editor.keptTexts).toEqual([]);
  expect(editor.offers()).toEqual([]);
});

test('a save that is heard of after more was typed is no second draft', async () => {
  const editor = await typing();
  await editor.type(json(goal(['more'])));
  await editor.write(TYPED);
  expect([await editor.lens(), await editor.keptTexts()]).toEqual([expect.stringContaining('draft of'), []]);
});

test('the typing is kept when another program empties the file, and it is reverted', async () => {
  const editor = await typing();
  await editor.write('');
  await expect.poll(editor.keptTexts).toEqual([TYPED]);
  await editor.type('');
  await expect.poll(editor.offers).toHaveLength(1);
  expect(await editor.keptTexts()).toEqual([TYPED]);
});

test('a copy that Restore kept outlasts a later draft with the same text', async () => {
  const editor = await typing();
  await editor.run('restore');
  await editor.type(editor.topic.read(GOAL));
  await editor.type(TYPED);
  await editor.write(WRITTEN);
  await expect.poll(editor.keptTexts).toHaveLength(2);

  await editor.type(json(goal(['more'])));
  expect(await editor.keptTexts()).toContain(TYPED);
  expect((await editor.topic.goalpost('kept')).out).toMatch(
    /^\S+Z {2}t\/goal\.json {2}gv-\w+ Decide.*\n {2}\S+goal\.json\n/,
  );
});

test('Revert File keeps the typing even if it comes before any word of the other writer', async () => {
  const editor = await typing();
  editor.client.child.kill('SIGSTOP');
  await editor.client.change(editor.topic.path(GOAL), [{ text: WRITTEN }]);
  editor.topic.write({ [GOAL]: WRITTEN });
  editor.client.child.kill('SIGCONT');

  await expect.poll(editor.keptTexts).toEqual([TYPED]);
});
