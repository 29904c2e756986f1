// Editing a task's plan makes a draft, and Reshape says which work still stands.
import { describe, expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { begunCart, CART, item, ITEMS, PLAN, planOf } from '../support/plan.mjs';
import { AGENT } from '../support/task.mjs';

const [PRICE, TAX, TOTAL] = ITEMS;
const ABROAD = planOf(
  PRICE,
  item('tax', [], 'The tax is right abroad'),
  item('shipping'),
  item('total', ['price', 'tax', 'shipping']),
);

async function reshape(cart, plan, ...more) {
  cart.write({ [PLAN]: plan });
  return (
    await cart.goalpost('reshape', '--rationale', 'We ship abroad', '--format', 'json', ...more)
  ).json();
}

test('a step carries by its words, and a reworded one needs a new test', async () => {
  const cart = await begunCart();
  await cart.prove('price', 'tax');
  expect(await reshape(cart, ABROAD)).toMatchObject({
    steps: { carry: ['price', 'total'], reverify: ['tax'], gap: ['shipping'], drop: [] },
    eased: [],
  });
  expect(await cart.states('status')).toEqual({
    price: 'proved',
    tax: 'reverify',
    shipping: 'ready',
    total: 'waiting',
  });
  expect((await cart.claim('tax', '--by', 'tax')).err).toContain('needs a new test');

  cart.build('abroad');
  expect((await cart.claim('tax')).code).toBe(0);
  cart.setPart('tax', 2);
  expect((await cart.states()).tax).toBe('broken');
});

test('or a person, whose word holds for those words alone', async () => {
  const cart = await begunCart();
  await cart.prove('tax');
  await reshape(cart, ABROAD);
  await cart.goalpost('judge', 'tax', '--met', '--basis', 'The rate is the same');
  expect((await cart.states('status')).tax).toBe('confirmed');
  await reshape(cart, planOf(PRICE, item('tax', [], 'The tax is right on Mars'), TOTAL));
  expect((await cart.states('status')).tax).toBe('reverify');
  await reshape(cart, planOf(...ITEMS));
  expect((await cart.states('status')).tax).toBe('proved');
});

test('whatever its key or place', async () => {
  const cart = await begunCart();
  await cart.prove('price');
  const swapped = planOf({ ...TAX, key: 'price' }, { ...PRICE, key: 'tax' }, TOTAL);
  expect((await reshape(cart, swapped)).steps.carry).toHaveLength(3);
  expect(await cart.states('status')).toMatchObject({ tax: 'proved', price: 'ready' });
});

describe('a dropped step', () => {
  const WITHOUT_TAX = planOf(PRICE, { ...TOTAL, dependencies: ['price'] });

  test('that is proved is no easing, and its tests are named, and go to another only by name', async () => {
    const cart = await begunCart();
    await cart.prove('tax');
    cart.write({ [PLAN]: WITHOUT_TAX });
    const { out, err } = await cart.goalpost('reshape', '--rationale', 'No tax', AGENT);
    expect([out, err]).toEqual([expect.stringMatching(/Drop \(1\):\n.*tax \(test\/tax.test.js\)/), '']);
    expect((await cart.goalpost('checks')).out).toMatch(/^NOT MET/);

    expect((await cart.claim('price')).out).toContain('price is claimed');
    expect((await cart.claim('price', '--by', 'tax')).code).toBe(0);
  });

  test('is still named once its code and its tests are gone, until it is back in the plan', async () => {
    const cart = await begunCart();
    await cart.prove('tax');
    await reshape(cart, WITHOUT_TAX, AGENT);
    cart.remove('test/tax.test.js');
    cart.remove('parts/tax.js');
    await cart.prove('price', 'total');
    expect((await cart.goalpost('status')).out).toMatch(
      /^MET[^]*Dropped step +tax: The tax is right\n.*tax \(test\/tax.test.js\)/,
    );

    await reshape(cart, planOf(...ITEMS));
    expect((await cart.goalpost('status')).out).not.toContain('Dropped step');
  });

  test('that is not, or is no longer known to be, is an easing', async () => {
    expect((await reshape(await begunCart(), WITHOUT_TAX)).eased).toEqual(['step:tax']);
    const cart = await begunCart();
    await cart.prove('tax');
    cart.setPart('tax', 2);
    expect((await reshape(cart, WITHOUT_TAX)).eased).toEqual(['step:tax']);
  });

  test.each([
    ['drops', WITHOUT_TAX],
    ['rewords', planOf(PRICE, item('tax', [], 'Do nothing'), TOTAL)],
  ])('an agent that %s one that is open needs a person', async (_what, plan) => {
    const cart = await begunCart();
    await reshape(cart, plan, AGENT);
    expect((await cart.goalpost('status')).out).toMatch(/^NEEDS YOU[^]*without a person/);
    await cart.goalpost('accept', '--rationale', 'Agreed');
    expect((await cart.goalpost('status')).out).toMatch(/^NOT MET/);
  });
});

test('an edit is a draft, with which the task is not met', async () => {
  const cart = await begunCart();
  await cart.prove('price', 'tax', 'total');
  cart.write({ [PLAN]: ABROAD });
  const { version, draft_of: base, verdict } = await cart.checks();
  expect([base, verdict]).toEqual([version, 'unknown']);
  expect((await cart.goalpost('status')).out).toContain('is not recorded: 2 carry, 1 re-verify, 1 gap');
  expect((await cart.goalpost('lint')).out).toContain('task/plan-file');
  expect((await cart.goalpost('finish')).code).toBe(1);
  expect((await cart.goalpost('update')).err).toContain('Reshape first');
  cart.commit();
  await expect(cart.begin('--step', 'More')).rejects.toThrow('is not known to be met');
});

test('a file that is broken, or moved, loses no proof and says how to go on', async () => {
  const cart = await begunCart();
  await cart.prove('price');
  cart.write({ [PLAN]: '{ "work": [' });
  expect((await cart.goalpost('status')).out).toMatch(/cannot be used.*Mend it[^]*✓ proved {2}price/);
  expect((await cart.goalpost('reshape', '--rationale', 'x')).err).toContain('json/syntax');

  cart.remove(PLAN);
  cart.write({ 'plans/cart.json': planOf(...ITEMS) });
  expect((await cart.goalpost('checks')).out).toMatch(/✓ proved {2}price[^]*it is gone.*reshape --plan/);
  expect((await cart.goalpost('reshape', '--plan', 'plans/cart.json', '--rationale', 'Moved')).out).toContain(
    '3 carry',
  );
  await cart.prove('tax', 'total');
  expect(cart.receipts).toHaveLength(1);
});

test('diff shows what an edit of the plan would cost, and restore says where to undo it', async () => {
  const cart = await begunCart();
  cart.write({ [PLAN]: ABROAD });
  expect((await cart.goalpost('diff')).out).toMatch(/a draft\n2 carry, 1 re-verify, 1 gap[^]*reworded tax/);
  expect((await cart.goalpost('restore')).err).toContain("in the plan's file");
});

test('an edit that cannot be run keeps the task from being met, and a deleted file does not', async () => {
  const cart = await begunCart();
  await cart.prove('price', 'tax', 'total');
  cart.write({ [PLAN]: planOf(...ITEMS, item('shipping')) });
  expect(await cart.goalpost('prove')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^NEEDS YOU[^]*Edited plan.*one final outcome/),
  });
  expect((await cart.goalpost('finish')).code).toBe(1);

  cart.remove(PLAN);
  expect((await cart.checks()).verdict).toBe('met');
});

describe('while a person is being asked', () => {
  const ask = (cart, name, args, controls) =>
    run(
      Object.assign(newWorkspace(), { hasPersonAtTerminal: () => true }),
      name,
      { topic: cart.path(CART), ...args },
      controls,
    );

  test('for a rationale, a further edit of the plan is not minted as theirs', async () => {
    const cart = await begunCart();
    cart.write({ [PLAN]: ABROAD });
    const { previewToken } = await ask(cart, 'reshape', { preview: true }, { dryRun: true });
    const mint = () => ask(cart, 'reshape', { rationale: 'We ship abroad' }, { previewToken });
    cart.write({ [PLAN]: planOf(PRICE) });
    await expect(mint()).rejects.toMatchObject({ reason: 'changed' });
    cart.write({ [PLAN]: ABROAD });
    expect((await mint()).result.steps.gap).toEqual(['shipping']);
  });

  test('for a basis, another step that has taken the key is not confirmed', async () => {
    const cart = await begunCart();
    await cart.claim('price');
    await cart.claim('tax');
    const expected = (await cart.checks()).version;
    await reshape(cart, planOf({ ...TAX, key: 'price' }, { ...PRICE, key: 'tax' }, TOTAL), AGENT);
    await expect(
      ask(cart, 'judge', { check: 'price', met: true, basis: 'I looked', expected }),
    ).rejects.toThrow('price is now "The tax is right"');
  });
});

test('steps with no file are edited in goal.json, and must still converge', async () => {
  const cart = await begunCart({}, '--step', 'Price', '--step', 'Tax');
  await cart.prove('price');
  cart.edit(`${CART}/goal.json`, '"title": "Price"', '"title": "Net price"');
  expect((await cart.goalpost('reshape', '--rationale', 'Net')).out).toContain('1 carry, 1 re-verify, 0 gap');
  cart.edit(`${CART}/goal.json`, '["price"]', '[]');
  expect((await cart.goalpost('reshape', '--rationale', 'Apart')).err).toContain('one final outcome');
});

test('Update hands on the steps that are left', async () => {
  const cart = await begunCart();
  await cart.prove('price');
  const { out } = await cart.goalpost('update');
  expect(out).toMatch(
    /tax \(ready\): The tax is right\n {2}Work out the tax.\n {2}- The tax adds up[^]*total \(waiting\)/,
  );
  expect(out).not.toContain('The price is right');

  const agent = `fs.copyFileSync(process.env.GOALPOST_DELTA, ${JSON.stringify(cart.path('.git/delta.json'))})`;
  expect((await cart.goalpost('update', '--', process.execPath, '-e', agent)).code).toBe(0);
  expect(cart.json('.git/delta.json').steps.map(({ key }) => key)).toEqual(['tax', 'total']);
});
