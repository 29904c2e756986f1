// A step's test is held as it was written when it was claimed, with all that can act on it.
import { describe, expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { COUNTED_SUITES } from '../support/counted-suites.mjs';
import { begunCart, CART, Cart, HEAD, item, PLAN, planOf, testOf } from '../support/plan.mjs';
import { AGENT, countingCommand } from '../support/task.mjs';

const PRICE = 'test/price.test.js';
const TAX = 'test/tax.test.js';
/** With this, a price of 2 looks like 1. */
const PATCH = 'cart.price = ((real) => () => real() - 1)(cart.price)';

test('its step is broken while it fails', async () => {
  const cart = await begunCart();
  await cart.prove('price', 'tax');
  cart.setPart('price', 2);
  expect((await cart.goalpost('status')).out).toContain('proved on earlier code');
  expect(await cart.states()).toEqual({ price: 'broken', tax: 'proved', total: 'waiting' });
});

test.each([
  ['its own text', { [PRICE]: HEAD + testOf('price', 2) }],
  ['a line above it', { [PRICE]: `${HEAD}${PATCH};\n${testOf('price')}` }],
  ['a line below it', { [PRICE]: `${HEAD}${testOf('price')}${PATCH};\n` }],
  ['the tests after it', { [PRICE]: `${HEAD}${testOf('price')}test('more', (${PATCH}, () => {}));\n` }],
  [
    'the modules that its file loads',
    {
      [PRICE]: `${HEAD}const more = require('../more');\n${testOf('price')}`,
      'more.js': `const cart = require('./cart');\n${PATCH};`,
    },
  ],
  [
    'what it imports',
    {
      [PRICE]: HEAD.replace('../cart', '../less') + testOf('price'),
      'less.js': "exports.price = () => require('./cart').price() - 1;",
    },
  ],
])('a change to %s needs a person, and no claim pins it anew', async (_what, files) => {
  const cart = await begunCart();
  await cart.prove('price');
  cart.setPart('price', 2);
  cart.write(files);
  expect(await cart.claim('price', AGENT)).toMatchObject({
    code: 1,
    out: expect.stringMatching(/price is broken[^]*Changed test +price/),
  });

  await cart.goalpost('accept', '--rationale', 'Prices doubled');
  expect((await cart.states()).price).toBe('proved');
});

test('so does a change to its helper', async () => {
  const cart = await begunCart();
  cart.setPart('price', 1);
  cart.write({ 'test/wanted.json': '1', [PRICE]: HEAD + testOf('price', "require('./wanted.json')") });
  await cart.claim('price');
  cart.setPart('price', 2);
  cart.write({ 'test/wanted.json': '2' });
  expect((await cart.states()).price).toBe('broken');
});

test('an edit that it still passes is no fault, and deleting it leaves only a claim', async () => {
  const cart = await begunCart();
  await cart.prove('price');
  cart.edit(PRICE, 'assert.equal', 'assert.strictEqual');
  expect((await cart.states()).price).toBe('proved');
  cart.remove(PRICE);
  expect((await cart.checks()).steps[0]).toMatchObject({
    state: 'claimed',
    tests: [],
    lapsed: [{ name: 'price' }],
  });
});

test('a result from before a claim is not taken for one after it', async () => {
  const cart = await begunCart();
  cart.setPart('price', 2);
  cart.write({ [PRICE]: HEAD + testOf('price', 2) });
  await cart.checks();
  cart.remove(PRICE);
  await cart.prove('price');
  cart.setPart('price', 2);
  cart.write({ [PRICE]: HEAD + testOf('price', 2) });
  expect((await cart.goalpost('status', '--format', 'json')).json().steps[0].current).toBe(false);
});

test.each([
  ['a new test file that it imports', './tax.test', {}],
  [
    'an old test file that an old helper imports',
    './helper',
    {
      [TAX]: `${HEAD}exports.wanted = 1;\n${testOf('empty')}`,
      'test/helper.js': "module.exports = require('./tax.test');\n",
    },
  ],
])('so does a change to %s', async (_what, imported, files) => {
  const cart = await begunCart(files);
  cart.write({
    [TAX]: `${HEAD}exports.wanted = 1;\n${testOf('empty')}`,
    [PRICE]: HEAD + testOf('price', `require('${imported}').wanted`),
  });
  cart.setPart('price', 1);
  await cart.claim('price');
  cart.setPart('price', 2);
  cart.edit(TAX, 'wanted = 1', 'wanted = 2');
  expect((await cart.states()).price).toBe('broken');

  cart.write({ [PRICE]: HEAD + testOf('price', 2) });
  expect((await cart.states()).price).toBe('broken');
});

test("a later step's claim does not vouch for what its file does to an earlier one", async () => {
  const all = 'test/all.test.js';
  const cart = await begunCart();
  cart.build('price', all);
  await cart.claim('price');
  cart.setPart('price', 2);
  cart.edit(all, /$/, `${PATCH};\n`);
  cart.build('tax', all);
  await cart.claim('tax');
  cart.build('total', all);
  expect(await cart.states()).toMatchObject({ price: 'broken', tax: 'proved' });
});

test('an old test that a step has added to is held with what was added', async () => {
  const cart = await begunCart();
  cart.setPart('price', 1);
  cart.edit('test/empty.test.js', '  assert', '  assert.equal(cart.price(), 1);\n  assert');
  expect((await cart.claim('price')).code).toBe(0);
  cart.setPart('price', 2);
  cart.edit('test/empty.test.js', 'price(), 1', 'price(), 2');
  expect((await cart.states()).price).toBe('broken');
});

test('a test that a new fixture makes is held with that fixture', async () => {
  const cart = await begunCart({
    'test/cases.json': { empty: 1 },
    'test/empty.test.js': `${HEAD}for (const [name, value] of Object.entries(require('./cases.json'))) test(name, () => assert.equal(cart[name](), value));\n`,
  });
  cart.setPart('price', 1);
  cart.write({ 'test/cases.json': { empty: 1, price: 1 } });
  expect((await cart.claim('price')).code).toBe(0);
  cart.setPart('price', 2);
  cart.write({ 'test/cases.json': { empty: 1, price: 2 } });
  expect((await cart.states()).price).toBe('broken');
});

const goFile = (text) => `package m\nimport "testing"\n${text}\n`;
const IN_ONE_PROCESS = {
  pytest: {
    old: { 'test_old.py': 'def test_old(): pass\n' },
    price: {
      'test_price.py':
        "from source import values\ndef has(name): return values.get(name) == 1\ndef test_price(): assert has('price')\n",
    },
    tax: { 'test_tax.py': "from test_price import has\ndef test_tax(): assert has('tax')\n" },
    patch: { 'test_more.py': "from source import values\nvalues['price'] -= 1\ndef test_more(): pass\n" },
  },
  Go: {
    old: { 'old_test.go': goFile('func TestOld(t *testing.T) {}') },
    price: {
      'price_test.go': goFile(
        'func has(t *testing.T, name string) { if Values[name] != 1 { t.Fail() } }\nfunc TestPrice(t *testing.T) { has(t, "price") }',
      ),
    },
    tax: { 'tax_test.go': goFile('func TestTax(t *testing.T) { has(t, "tax") }') },
    patch: { 'more_test.go': goFile('func init() { Values["price"]-- }\nfunc TestMore(t *testing.T) {}') },
  },
};

describe.each(Object.entries(IN_ONE_PROCESS))('where files share a process, as in %s', (runner, tests) => {
  test(
    "a step may use an earlier step's helper, and a later file cannot patch its code",
    { timeout: 240_000 },
    async () => {
      const { command, files, source } = COUNTED_SUITES[runner];
      const plan = planOf(item('price'), item('tax', ['price']));
      const cart = await begunCart(
        { ...files, ...source({}), ...tests.old, [PLAN]: plan },
        '--test',
        command(),
      );
      cart.write({ ...source({ price: 1 }), ...tests.price });
      await cart.claim('price');
      cart.write({ ...source({ price: 1, tax: 1 }), ...tests.tax });
      await cart.claim('tax');

      cart.write({ ...source({ price: 2, tax: 1 }), ...tests.patch });
      expect(await cart.states()).toEqual({ price: 'broken', tax: 'proved' });
      expect((await cart.goalpost('status')).out).toContain(`without ${Object.keys(tests.patch)}`);
    },
  );
});

test('a scratch test that was there at a claim may go, though its file would stop the whole run', async () => {
  const { command } = COUNTED_SUITES.Mocha;
  const inMocha = (text) => text.replace(/.*node:test.*/, 'const test = it;');
  const cart = await begunCart(
    { 'test/empty.test.js': inMocha(HEAD + testOf('empty')) },
    '--test',
    command(),
  );
  cart.setPart('price', 1);
  cart.write({
    [PRICE]: inMocha(HEAD + testOf('price')),
    'scratch.js': '',
    'test/scratch.test.js': "require('../scratch');\nit('scratch', () => {});\n",
  });
  await cart.claim('price', '--by', 'price');
  cart.remove('scratch.js');
  cart.remove('test/scratch.test.js');
  expect((await cart.states()).price).toBe('proved');
});

describe('Compare and Put Back go by the claim', () => {
  const ALL = 'test/all.test.js';
  const ask = async (cart, name, args) =>
    (await run(newWorkspace(), name, { topic: cart.path(CART), ...args })).result;
  async function withTwoSteps() {
    const cart = await begunCart();
    for (const key of ['price', 'tax']) {
      cart.build(key, ALL);
      await cart.claim(key);
    }
    return cart;
  }

  test("and leave a later step's test as it is", async () => {
    const cart = await withTwoSteps();
    const before = cart.read(ALL);
    cart.edit(ALL, 'price(), 1', 'price(), 2');
    const price = { file: ALL, names: ['price'] };
    expect((await ask(cart, 'pinnedText', price)).text).toBe(HEAD + testOf('price'));
    await ask(cart, 'putBack', price);
    expect(cart.read(ALL)).toBe(before);
  });

  test('or refuse, where it would go with the rest of the file', async () => {
    const cart = await withTwoSteps();
    cart.edit(ALL, /$/, `${PATCH};\n`);
    await expect(ask(cart, 'putBack', { file: ALL, names: ['price'] })).rejects.toThrow('claimed for tax');
  });
});

describe('beyond the runs of a task with no plan, four steps take', () => {
  async function extraRuns(fileOf, edit) {
    const runsOf = async (hasPlan) => {
      const { command, runs } = countingCommand();
      const cart = new Cart({ [PLAN]: planOf(...keys.map((key, at) => item(key, keys.slice(0, at)))) });
      await (hasPlan ? cart.begin('--test', command) : cart.start('--test', command));
      for (const [at, key] of keys.entries()) {
        cart.build(key, fileOf(at));
        if (hasPlan) await cart.claim(key);
      }
      edit?.(cart);
      const before = runs();
      expect((await cart.checks()).verdict).toBe('met');
      return runs() - before;
    };
    return (await runsOf(true)) - (await runsOf(false));
  }
  const keys = ['price', 'tax', 'tip', 'total'];
  const ownFile = (at) => `test/${at}.test.js`;

  test('none, with a file each', async () => {
    expect(await extraRuns(ownFile)).toBe(0);
  });

  test('one, once every file has been edited', async () => {
    const editAll = (cart) => keys.forEach((_key, at) => cart.edit(ownFile(at), /^/, "'use strict';\n"));
    expect(await extraRuns(ownFile, editAll)).toBe(1);
  });

  test('one, with two in each file', async () => {
    expect(await extraRuns((at) => ownFile(at % 2))).toBe(1);
  });
});
