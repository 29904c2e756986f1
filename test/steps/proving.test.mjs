// A task with a plan: each step is proved by a test of its own, or claimed and then confirmed by a person.
import { describe, expect, test } from 'vitest';
import { begunCart, CART, Cart, HEAD, item, PLAN, planOf, testOf } from '../support/plan.mjs';
import { AGENT, countingCommand } from '../support/task.mjs';

const PRICE = 'test/price.test.js';
const confirm = (cart, keys, ...more) =>
  cart.goalpost('judge', keys, '--met', '--basis', 'I looked', ...more);

test('it is met, and has a receipt, only once every step is proved', async () => {
  const cart = new Cart();
  expect((await cart.begin()).steps).toEqual([
    { key: 'price', title: 'The price is right', dependencies: [], state: 'ready', tests: [] },
    expect.objectContaining({ key: 'tax', state: 'ready' }),
    expect.objectContaining({ key: 'total', dependencies: ['price', 'tax'], state: 'waiting' }),
  ]);

  await cart.prove('price', 'tax');
  expect(await cart.checks()).toMatchObject({
    verdict: 'unmet',
    steps: [
      { state: 'proved', tests: [{ file: PRICE, name: 'price' }] },
      { state: 'proved' },
      { state: 'ready' },
    ],
  });
  const before = cart.contents();
  expect((await cart.claim('price')).code).toBe(0);
  expect([cart.contents(), cart.receipts]).toEqual([before, []]);

  await cart.prove('total');
  expect((await cart.goalpost('audit', '--strict')).out).toContain('total: The total is right, proved');
  expect((await cart.goalpost('lint', '--strict')).code).toBe(0);
  expect((await cart.goalpost('finish')).code).toBe(0);
});

test('a fixed test is shown as unclaimed until a step takes it', async () => {
  const cart = await begunCart();
  cart.build('price');
  expect((await cart.goalpost('checks')).out).toMatch(/Unclaimed +price/);
  expect((await cart.claim('price')).out).not.toContain('Unclaimed');
});

test('--step makes a chain, in any script', async () => {
  const { steps } = await new Cart().begin(
    '--step',
    'The café’s price',
    '--step',
    '税を足す',
    '--step',
    'The café’s price',
  );
  expect(steps.map(({ key, dependencies }) => [key, dependencies])).toEqual([
    ['cafe-s-price', []],
    ['step-2', ['cafe-s-price']],
    ['cafe-s-price-2', ['step-2']],
  ]);
});

describe('a step with no test of its own', () => {
  test('is claimed, holds up nothing, and needs a person', async () => {
    const cart = await begunCart();
    await cart.prove('price');
    expect(await cart.claim('tax', AGENT)).toMatchObject({
      code: 1,
      out: expect.stringContaining('tax is claimed'),
    });
    await cart.claim('total', AGENT);
    expect((await cart.goalpost('checks')).out).toMatch(/^NEEDS YOU[^]*To confirm +◐ claimed {2}tax/);

    for (const other of [AGENT, { isTerminal: false }]) {
      expect((await confirm(cart, 'tax', other)).err).toContain('Only a person');
    }
    expect((await confirm(cart, 'tax,total')).code).toBe(0);
    expect(await cart.checks()).toMatchObject({
      verdict: 'met',
      steps: [{}, { state: 'confirmed' }, { state: 'confirmed' }],
    });
  });

  test('may be reopened, and is not confirmed before it is claimed', async () => {
    const cart = await begunCart();
    expect((await confirm(cart, 'tax')).err).toContain('tax is ready');
    await cart.claim('tax');
    await cart.goalpost('judge', 'tax', '--unmet', '--basis', 'The rate is missing');
    expect((await cart.goalpost('status')).out).toMatch(
      /○ ready {2}tax[^]*reopened by .*The rate is missing/,
    );
  });

  test('is not one whose test fails, and a test that passes on the base proves nothing', async () => {
    const cart = await begunCart();
    cart.write({ [PRICE]: HEAD + testOf('price') });
    expect((await cart.claim('price')).err).toContain('these fail: price');
    expect((await cart.claim('price', '--by', 'price')).err).toContain('does not pass');

    cart.write({ [PRICE]: `${HEAD}test('price', () => {});\n` });
    cart.setPart('price', 1);
    expect((await cart.claim('price', '--by', 'empty')).err).toContain('No test that fails on the base');
    await cart.claim('price');
    expect((await cart.states()).price).toBe('claimed');
  });

  test('nor does a claim that was written into the log by hand', async () => {
    const cart = await begunCart();
    await cart.claim('price');
    cart.edit(
      `${CART}/goals/lineage.jsonl`,
      '"tests":[]',
      '"tests":[{"file":"test/empty.test.js","name":"empty"}]',
    );
    expect((await cart.states()).price).toBe('claimed');
    cart.commit();
    expect((await cart.states()).price).toBe('claimed');
  });
});

test('--by names the tests of a waiting step, and takes one from a step that keeps another', async () => {
  const cart = await begunCart();
  for (const name of ['price', 'tax', 'total']) cart.build(name);
  expect((await cart.claim('total')).err).toContain('--by');
  expect((await cart.claim('total', '--by', 'total')).code).toBe(0);
  await cart.claim('price');
  expect((await cart.claim('tax', '--by', 'tax', '--by', 'price')).err).toContain(
    'price would be left with no test',
  );
  expect((await cart.claim('tax', '--by', 'tax.test')).code).toBe(0);
  expect(cart.receipts).toHaveLength(1);
});

test.each([
  ['that fail', HEAD],
  ['that do not load', `${HEAD}require('../parts/price');\n`],
])('tests from before the task %s are claimed one by one', async (_how, head) => {
  const cart = await begunCart({
    'test/all.test.js': head + ['price', 'tax', 'total'].map((name) => testOf(name)).join(''),
  });
  for (const key of ['price', 'tax', 'total']) {
    cart.setPart(key, 1);
    expect(
      (await cart.claim(key, '--format', 'json')).json().steps.find((step) => step.key === key),
    ).toMatchObject({ state: 'proved', tests: [{ name: key }] });
  }
  expect(cart.receipts).toHaveLength(1);
});

describe('bad input', () => {
  test.each([
    [planOf(item('a', ['b']), item('b', ['a'])), 'plan/cycle'],
    [planOf(item('a'), item('b')), /plan\/multiple-outcomes.*plan fix/],
    [planOf(item('a', ['elsewhere'])), 'elsewhere'],
    [{ decision: 'complete', rationale: 'Done', root: '', work: [] }, 'no items'],
    ['{ "decision": ', 'json/syntax'],
    [
      planOf(...Array.from({ length: 101 }, (_, at) => item(`s${at}`, at > 0 ? [`s${at - 1}`] : []))),
      'the most is 100',
    ],
  ])('plan %# is refused before any test runs', async (plan, words) => {
    const { command, runs } = countingCommand();
    const cart = new Cart({ [PLAN]: plan });
    await expect(cart.begin('--test', command)).rejects.toThrow(words);
    expect([runs(), cart.has('.goalpost')]).toEqual([0, false]);
  });

  test("a plan may have more items than Harnery's 25 once a task runs it", async () => {
    const cart = await begunCart({
      [PLAN]: planOf(...Array.from({ length: 30 }, (_, at) => item(`s${at}`, at > 0 ? [`s${at - 1}`] : []))),
    });
    expect((await cart.goalpost('lint', '--strict')).code).toBe(0);
  });

  test("a step's words stay text, and an unknown key is named", async () => {
    const cart = await begunCart({}, '--step', '<img src=x> [a](command:b) \u001b[31m');
    expect((await cart.goalpost('status')).out).not.toContain('\u001b');
    expect((await cart.goalpost('review', '--since', 'main', '--format', 'markdown')).out).not.toMatch(
      /[^\\]<img|[^\\]\[a\]/,
    );
    expect((await cart.claim('imgg')).err).toContain('a step of the plan');
  });
});
