// A test is fixed only where this change turned it, and flaky only where it passes in a clean copy.
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.mjs';
import {
  fixedWithNewTest,
  HALF,
  HALF_TEST,
  NEW_TEST,
  PRICE,
  priceProject,
  startedProject,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const checkOf = async (project, ...args) => (await project.checks(...args)).checks[0];
const inDoubt = (words) => ({
  status: 'unknown',
  tests: { fixed: [], doubt: expect.stringContaining(words) },
});

test('a target that a patch in node_modules turned is not fixed, and a person may take it', async () => {
  const project = await startedProject({
    '.gitignore': 'node_modules\n',
    'node_modules/price/index.js': PRICE,
    'price.js': "module.exports = require('price');",
  });
  project.edit('node_modules/price/index.js', 'floor', 'ceil');
  project.write({ 'README.md': 'Patch it.' });
  expect(await checkOf(project)).toMatchObject(
    inDoubt('half (test/price.test.js) no longer fails on the starting code'),
  );

  expect((await project.goalpost('accept', '--rationale', 'We patch it')).code).toBe(0);
  expect((await project.goalpost('prove')).out).toMatch(/^MET[^]*Eased/);
});

test.each([
  ['a target', [TAX_TEST, HALF_TEST], 'no longer fails on the starting code'],
  ['a new test', [TAX_TEST], 'pass even with no source'],
])('%s that runs a build which the command does not make shows nothing', async (_test, tests, words) => {
  const onBuild = (...all) => ({ [TESTS]: testFile(...all).replace('../price', '../dist/price') });
  const project = await startedProject({
    '.gitignore': 'dist\n',
    'dist/price.js': PRICE,
    ...onBuild(...tests),
  });
  project.edit('dist/price.js', 'floor', 'ceil');
  project.write({ 'price.js': 'it does not parse', ...onBuild(TAX_TEST, HALF_TEST) });
  expect(await checkOf(project)).toMatchObject(inDoubt(words));
});

test.each([
  ['at its top', "require('../half');\ntest('half', () => {});", '', 'unmet'],
  ['in the test', "test('half', () => require('../half'));", '', 'unmet'],
  [
    'and uses',
    "const half = require('../half');\ntest('half', () => assert.equal(half(3), 2));",
    'module.exports = () => 2;',
    'met',
  ],
])('a new test that loads a new file %s', async (_how, text, source, verdict) => {
  const project = await startedProject({ [TESTS]: testFile(TAX_TEST) });
  project.write({ 'half.js': source, 'test/half.test.js': testFile(text) });
  expect((await project.checks()).verdict).toBe(verdict);
});

test.each(['eol=crlf', '=auto'])('line ends alone turn no test, with text %s', async (attribute) => {
  const hasReturn =
    "test('ends', () => assert.match(require('node:fs').readFileSync('mail.txt', 'utf8'), /\\r/));";
  const project = await startedProject({
    '.gitattributes': `*.txt text${attribute.replace(/^e/, ' e')}\n`,
    'mail.txt': 'Hello\r\n',
    [TESTS]: testFile(TAX_TEST),
  });
  project.write({ 'mail.txt': 'Hello\r\nBye\r\n', [TESTS]: testFile(TAX_TEST, hasReturn) });
  const { verdict, tests } = await project.checks();
  expect([verdict === 'met', tests.fixed]).toEqual([false, []]);
});

test.each([
  ['a fix', []],
  ['a refactoring', ['--refactor']],
])('%s that rests on a new ignored file is in doubt', async (_work, flags) => {
  const project = await startedProject({ '.gitignore': 'lib\n' }, ...flags);
  project.write({
    'lib/price.js': PRICE.replace('floor', 'ceil'),
    'price.js': "module.exports = require('./lib/price');",
  });
  expect(await checkOf(project)).toMatchObject(inDoubt('lacks lib, which came with this work'));
});

test('a new .env comes along', async () => {
  const project = await fixedWithNewTest({ '.gitignore': '.env\n' });
  project.write({ '.env': '', [TESTS]: `${NEW_TEST[TESTS]}require('node:fs').statSync('.env');` });
  expect((await project.checks()).verdict).toBe('met');
});

test.each([
  ['makes', {}],
  ['fills', { cache: '' }],
])('a test that passes only once its first run %s a cache is broken', async (_does, files) => {
  const project = await startedProject({ '.gitignore': 'cache\n', ...files });
  project.fix();
  const isWarm =
    "const fs = require('node:fs'); const isWarm = fs.existsSync('cache') && fs.statSync('cache').size > 0;";
  project.edit(
    'price.js',
    'n * 1.2',
    `{ ${isWarm} fs.writeFileSync('cache', 'warm'); return isWarm ? n * 1.2 : 0; }`,
  );
  expect(await project.checks()).toMatchObject({
    verdict: 'unmet',
    tests: { broken: [{ name: 'tax' }], flaky: [], fixed: [HALF] },
  });
});

test('a test that was flaky at the start and now fails every time is broken', async () => {
  const once = new Folder().path('once');
  const failsFirst = `test('coin', () => { const fs = require('node:fs'); const had = fs.existsSync('${once}'); fs.writeFileSync('${once}', ''); assert(had && price.tax(100)); });`;
  const project = priceProject({ [TESTS]: testFile(HALF_TEST, failsFirst) });
  await project.start('--test', 'node --test');
  project.fix();
  expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { flaky: [{ name: 'coin' }] } });
  project.edit('price.js', 'n * 1.2', '0');
  expect(await project.checks()).toMatchObject({
    verdict: 'unmet',
    tests: { broken: [{ name: 'coin' }], flaky: [] },
  });
});
