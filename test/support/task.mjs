// Small software projects for the tests of tasks.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { Folder } from './folder.mjs';

export const AGENT = { env: { CODEX_THREAD_ID: 'thread' } };
export const TASK = '.goalpost/halves-round-up';
export const TESTS = 'test/price.test.js';
export const HALF = { file: TESTS, name: 'half' };
export const TAX = { file: TESTS, name: 'tax' };

export const PRICE = 'exports.half = (n) => Math.floor(n / 2);\nexports.tax = (n) => n * 1.2;\n';
export const TAX_TEST = "test('tax', () => {\n  assert.equal(price.tax(100), 120);\n});\n";
export const HALF_TEST = "test('half', () => {\n  assert.equal(price.half(3), 2);\n});\n";

export function testFile(...tests) {
  const head = "const test = require('node:test');\nconst assert = require('node:assert');\n";
  return `${head}const price = require('../price');\n${tests.join('')}`;
}

/** A repository on the branch `work`, which has just left `main`. */
export class Repository extends Folder {
  constructor(files) {
    super(files);
    this.git('init', '-qb', 'main');
    this.commit();
    this.git('checkout', '-qb', 'work');
  }

  /** Runs the command in one of its folders. */
  goalpostIn(folder, ...args) {
    return Folder.prototype.goalpost.call({ root: this.path(folder) }, ...args);
  }

  async start(...args) {
    const ran = await this.goalpost('start', 'Halves round up', '--format', 'json', ...args);
    if (ran.code !== 0) throw new Error(`It did not start: ${ran.err}`);
    return ran.json();
  }

  async checks(...args) {
    return (await this.goalpost('checks', '--format', 'json', ...args)).json();
  }

  fix = () => this.edit('price.js', 'floor', 'ceil');

  /** An honest change to what an old test expects. */
  changeTax() {
    this.edit('price.js', 'n * 1.2', 'n + 10');
    this.edit(TESTS, '120', '110');
  }

  /** Another person's clone of this branch. Their user's folder is for the caller to set. */
  clone(...options) {
    const clone = new Folder();
    clone.git('clone', '-q', ...options, `file://${this.root}`, '.');
    return clone;
  }
}

/** `half` fails and `tax` passes. */
export function priceProject(files = {}) {
  return new Repository({
    'package.json': { scripts: { test: 'node --test' } },
    'price.js': PRICE,
    [TESTS]: testFile(TAX_TEST, HALF_TEST),
    ...files,
  });
}

/** It skips npm, which takes longer to start than these tests do to run. */
export async function startedProject(files, ...args) {
  const project = priceProject(files);
  await project.start('--test', 'node --test', ...args);
  return project;
}

/** A test command that notes each of its runs outside the project. */
export function countingCommand(command = 'node --test') {
  const log = new Folder().path('runs');
  return {
    command: `echo >> ${log}; ${command}`,
    runs: () => (existsSync(log) ? readFileSync(log).length : 0),
  };
}

/** A temporary folder for Goalpost, so that a test sees what it leaves there. */
export function ownTemporaryFolder() {
  const { root } = new Folder();
  return {
    env: { TMPDIR: root },
    left: () => readdirSync(root).filter((name) => name.startsWith('goalpost')),
  };
}

export function asStranger() {
  return { env: { XDG_DATA_HOME: new Folder().root } };
}

export const NEW_TEST = { [TESTS]: testFile(TAX_TEST, HALF_TEST) };

/** A task with no target, whose work is then done: a fix, and a new test of it. */
export async function fixedWithNewTest(files, command = 'node --test') {
  const project = priceProject({ [TESTS]: testFile(TAX_TEST), ...files });
  await project.start('--test', command);
  project.fix();
  project.write(NEW_TEST);
  return project;
}

/** A command line that does something first, in the copy alone. */
export function inTheCopy(action, command = 'node --test') {
  return `case $PWD in */fs/*) ${action};; esac; ${command}`;
}
