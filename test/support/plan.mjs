// A project with a plan of three steps, for the tests of a task that runs one.
import { Repository } from './task.mjs';

export const PLAN = 'cart.plan.json';
export const CART = '.goalpost/a-cart-adds-up';
export const HEAD =
  "const { test } = require('node:test');\nconst assert = require('node:assert');\nconst cart = require('../cart');\n";

export const item = (key, dependencies = [], title = `The ${key} is right`) => ({
  key,
  title,
  objective: `Work out the ${key}.`,
  acceptance: [`The ${key} adds up`],
  dependencies,
  template: 'step',
});
export const planOf = (...work) => ({ decision: 'apply', rationale: 'A cart adds up', work });
export const ITEMS = [item('price'), item('tax'), item('total', ['price', 'tax'])];
export const testOf = (name, value = 1) =>
  `test('${name}', () => {\n  assert.equal(cart.${name}(), ${value});\n});\n`;

export class Cart extends Repository {
  constructor(files) {
    super({
      'cart.js':
        "module.exports = {};\nfor (const name of require('fs').readdirSync(`${__dirname}/parts`)) module.exports[name.slice(0, -3)] = require(`./parts/${name}`);\n",
      'parts/empty.js': 'module.exports = () => 1;\n',
      'test/empty.test.js': HEAD + testOf('empty'),
      [PLAN]: planOf(...ITEMS),
      ...files,
    });
  }

  /** Another work tree or clone of it. */
  static at({ root }) {
    return Object.assign(new Cart(), { root });
  }

  async begin(...args) {
    const source = args.includes('--step') || args.includes('--plan') ? [] : ['--plan', PLAN];
    const command = args.includes('--test') ? [] : ['--test', 'node --test'];
    const ran = await this.goalpost(
      'start',
      'A cart adds up',
      '--format',
      'json',
      ...source,
      ...command,
      ...args,
    );
    if (ran.code !== 0) throw new Error(ran.err);
    return ran.json();
  }

  setPart(name, value) {
    this.write({ [`parts/${name}.js`]: `module.exports = () => ${value};\n` });
  }

  /** Does a step's work, with a test in a file of its own, or at the end of one. */
  build(name, file = `test/${name}.test.js`) {
    this.setPart(name, 1);
    this.write({ [file]: (this.has(file) ? this.read(file) : HEAD) + testOf(name) });
  }

  claim(key, ...args) {
    return this.goalpost('prove', '--step', key, ...args);
  }

  async prove(...keys) {
    for (const key of keys) {
      this.build(key);
      const { code, out, err } = await this.claim(key);
      if (code !== 0) throw new Error(out + err);
    }
  }

  /** By key. */
  async states(command = 'checks', ...args) {
    const { steps } = (await this.goalpost(command, '--format', 'json', ...args)).json();
    return Object.fromEntries(steps.map(({ key, state }) => [key, state]));
  }

  get receipts() {
    return Object.keys(this.contents()).filter((name) => name.includes('/proofs/proof-'));
  }
}

export async function begunCart(files, ...args) {
  const cart = new Cart(files);
  await cart.begin(...args);
  return cart;
}
