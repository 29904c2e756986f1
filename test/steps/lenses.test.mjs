// What the server shows of a running plan, in a plan file, a checklist and a test.
import { expect, test, vi } from 'vitest';
import { Folder } from '../support/folder.mjs';
import { begunCart, CART, Cart, ITEMS, PLAN, planOf } from '../support/plan.mjs';
import { serve } from '../support/server.mjs';

const EXTENSION = { options: { extension: true } };
const run = async (editor, operation, args) =>
  (await editor.request('goalpost/run', { operation, args })).result;

test('New Plan writes one that runs as it is, and nothing on the way speaks of Harnery', async () => {
  const cart = new Cart();
  const made = await cart.goalpost('plan', 'new', 'new.plan.json', '--step', 'Price', '--step', 'Total');
  const editor = await serve(cart, ['new.plan.json'], EXTENSION);
  const lenses = await editor.lenses(cart.path('new.plan.json'));
  expect(lenses).toContain('Start Task');

  const screens = [
    made.out,
    made.err,
    ...lenses,
    await editor.hover(cart.path('new.plan.json'), '"price'),
    (await cart.goalpost('lint')).out,
  ];
  expect(screens.join()).not.toMatch(/governor|template|mission/i);
  expect((await cart.begin('--plan', 'new.plan.json')).steps.map(({ state }) => state)).toEqual([
    'ready',
    'waiting',
  ]);
});

test('each step has its state and its action, and an edit shows what it would cost', async () => {
  const cart = await begunCart();
  await cart.prove('price');
  const editor = await serve(cart, [PLAN], EXTENSION);
  const path = cart.path(PLAN);
  await vi.waitFor(async () =>
    expect((await editor.lenses(path)).slice(1)).toEqual([
      '1 of 3 steps done',
      'Update',
      '✓ proved · 1 test',
      '○ ready',
      'Prove Step',
      '… waiting',
      'Show Graph',
    ]),
  );
  expect((await run(editor, 'planGraph', { file: path })).graph.nodes).toMatchObject([
    { state: 'proved', tests: ['price (test/price.test.js)'] },
    { state: 'ready' },
    { state: 'waiting', note: expect.stringContaining('waits for tax') },
  ]);

  await editor.type(path, 'The price is right', 'The price is net');
  expect((await editor.lenses(path)).join()).toMatch(
    /draft of gv-\w+: 2 carry, 1 re-verify, 0 gap,Reshape,↻ reworded; it was proved/,
  );
  expect(
    await editor.request('goalpost/run', {
      operation: 'reshape',
      args: { rationale: 'Net', topic: cart.path('.goalpost/a-cart-adds-up') },
    }),
  ).toMatchObject({ reason: 'unsaved' });
});

test('a step, and a test that it claimed, tell which versions they serve and why', async () => {
  const cart = await begunCart();
  await cart.prove('price', 'tax');
  cart.edit(PLAN, 'The tax is right', 'The tax is right abroad');
  await cart.goalpost('reshape', '--rationale', 'We ship abroad');
  const editor = await serve(cart, [PLAN], EXTENSION);
  expect(await editor.hover(cart.path(PLAN), '"price')).toMatch(
    /✓ gv.*its words are the same[^]*✓ gv.*planned here/,
  );

  const file = 'test/tax.test.js';
  const { lenses } = await run(editor, 'testLenses', { file: cart.path(file), text: cart.read(file) });
  expect(lenses).toMatchObject([
    {
      words: 'Step tax: ↻ re-verify',
      line: 3,
      hover: expect.stringMatching(/reworded here \(We ship abroad\)[^]*↻ in other words/),
    },
  ]);
});

test('a tick with no proof is marked in place, and Markdown that no task uses hears nothing', async () => {
  const text = '- [ ] Price\n- [ ] Tax\n';
  const cart = await begunCart(
    { 'tasks.md': text, 'other.md': text.replace(' ]', 'x]') },
    '--plan',
    'tasks.md',
  );
  const editor = await serve(cart, ['tasks.md', 'other.md'], EXTENSION);
  await editor.type(cart.path('tasks.md'), '[ ] Price', '[x] Price');
  await vi.waitFor(() => expect(editor.codes(cart.path('tasks.md'))).toEqual(['task/unproved-tick']));
  expect(await editor.lenses(cart.path('tasks.md'))).toContain('Prove Step');
  expect(await editor.hover(cart.path('tasks.md'), 'Tax')).toContain('waits for 1');

  const other = cart.path('other.md');
  expect([await editor.lenses(other), editor.codes(other), await editor.hover(other, 'Tax')]).toEqual([
    [],
    undefined,
    undefined,
  ]);
  const loose = new Folder({ 'tasks.md': text });
  expect(await (await serve(loose, ['tasks.md'])).lenses(loose.path('tasks.md'))).toEqual([]);
});

test("another editor's answer decides, and is for the step as it was when it was asked", async () => {
  const cart = await begunCart();
  await cart.claim('price');
  await cart.claim('tax');
  const editor = await serve(cart, [PLAN]);
  const confirm = () =>
    editor.request('workspace/executeCommand', {
      command: 'goalpost.judge',
      arguments: [{ topic: cart.path(CART), check: 'price', met: true }],
    });
  const [, scratch] = /into (.*\.md)/.exec((await confirm()).refused);
  await editor.open(scratch, 'I looked', 'markdown');

  editor.handlers['window/showMessageRequest'] = async ({ actions }) => {
    const [price, tax, total] = ITEMS;
    cart.write({ [PLAN]: planOf({ ...tax, key: 'price' }, { ...price, key: 'tax' }, total) });
    await cart.goalpost('reshape', '--rationale', 'Renumbered');
    return actions[0];
  };
  expect((await confirm()).refused).toContain('has just changed');

  editor.handlers['window/showMessageRequest'] = ({ actions }) => actions[1];
  await vi.waitFor(async () => expect(await confirm()).toMatchObject({ status: 'unmet' }));
});
