// A plan in a pull request: the gate decides each step again, branches merge, and parts land.
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.mjs';
import { begunCart, Cart, HEAD, testOf } from '../support/plan.mjs';
import { asStranger } from '../support/task.mjs';

/** In a fresh clone, for someone who has nothing of the author's. */
function gate(cart, ...more) {
  if (cart.git('status', '--porcelain')) cart.commit();
  return cart
    .clone()
    .goalpost('review', '--since', 'origin/main', '--strict', '--run', ...more, asStranger());
}

test('the gate gives one row a step, and decides each from the repository alone', async () => {
  const cart = await begunCart();
  for (const key of ['price', 'tax']) {
    cart.build(key, 'test/all.test.js');
    await cart.claim(key);
  }
  await cart.claim('total');
  expect(await gate(cart)).toMatchObject({ code: 1, out: expect.stringContaining('claimed  total') });

  await cart.goalpost('judge', 'total', '--met', '--basis', 'I looked');
  const { code, out } = await gate(cart, '--format', 'markdown');
  expect([code, out.match(/\*\*Steps:\*\*/g).length]).toEqual([0, 3]);
  expect(out).not.toContain('.gitattributes');

  cart.setPart('price', 2);
  cart.edit(
    'test/all.test.js',
    /$/,
    "test('more', ((real) => ((cart.price = () => real() - 1), () => {}))(cart.price));\n",
  );
  expect(await gate(cart)).toMatchObject({ code: 1, out: expect.stringContaining('broken  price') });
});

test.each([
  ['needs a person', 'no', false, 1],
  ['passes', 'a', true, 0],
])(
  "the gate %s where %s commit has a step's helper as it was claimed",
  async (_does, _which, isCommitted, code) => {
    const cart = await begunCart({}, '--step', 'Price');
    cart.setPart('price', 1);
    cart.write({
      'test/wanted.json': '[1]',
      'test/price.test.js': HEAD + testOf('price', "require('./wanted.json')[0]"),
    });
    await cart.claim('price');
    if (isCommitted) cart.commit();
    cart.write({ 'test/wanted.json': '[1, 2]' });
    expect((await cart.checks()).verdict).toBe('met');
    expect(await gate(cart)).toMatchObject({
      code,
      out: expect.stringMatching(
        isCommitted ? /^MET/ : /^NEEDS YOU[^]*In doubt +test\/wanted.json changed after price/,
      ),
    });
    expect((await gate(cart, '--approve')).code).toBe(0);

    cart.setPart('price', 2);
    cart.write({ 'test/wanted.json': '[2]' });
    expect((await gate(cart)).code).toBe(1);
  },
);

test('two agents prove steps in two worktrees, and the branches merge with both proved', async () => {
  const cart = await begunCart();
  cart.commit();
  for (const key of ['price', 'tax']) {
    const tree = Cart.at(new Folder());
    cart.git('worktree', 'add', '-qb', key, tree.root);
    await tree.prove(key);
    tree.commit();
  }
  for (const key of ['price', 'tax']) cart.git('merge', '-q', '--no-edit', key);
  expect(await cart.states()).toEqual({ price: 'proved', tax: 'proved', total: 'ready' });
  await cart.prove('total');
  expect((await gate(cart)).code).toBe(0);
});

test('a part lands with --approve, and stays proved while its tests pass', async () => {
  const cart = await begunCart({ 'test/total.test.js': HEAD + testOf('total') });
  await cart.prove('price');
  expect([(await gate(cart)).code, (await gate(cart, '--approve')).code]).toEqual([1, 0]);
  cart.git('checkout', '-q', 'main');
  cart.git('merge', '-q', '--squash', 'work');
  cart.commit();
  cart.git('checkout', '-qb', 'rest');

  await cart.prove('tax');
  cart.setPart('price', 2);
  expect(await cart.states()).toMatchObject({ price: 'broken', tax: 'proved' });
  expect((await gate(cart, '--approve')).code).toBe(1);
  cart.setPart('price', 1);
  cart.setPart('total', 1);
  await cart.claim('total');
  expect((await gate(cart)).code).toBe(0);
});

test('steps stay proved when they are committed on the target itself, or rebased onto it', async () => {
  const onMain = new Cart();
  onMain.git('checkout', '-q', 'main');
  await onMain.begin();
  await onMain.prove('price');
  onMain.commit();
  await onMain.prove('tax');
  expect(await onMain.states()).toMatchObject({ price: 'proved', tax: 'proved' });

  const cart = await begunCart();
  cart.build('price', 'test/empty.test.js');
  await cart.claim('price');
  cart.commit();
  cart.git('checkout', '-q', 'main');
  cart.edit('test/empty.test.js', /^/, "'use strict';\n");
  cart.commit();
  cart.git('rebase', '-q', 'main', 'work');
  expect((await cart.states()).price).toBe('proved');
});
