import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NODE_HOST } from '../../server/src/base/host/host';
import { Folder } from '../support/folder.mjs';
import {
  countingCommand,
  HALF,
  HALF_TEST,
  PRICE,
  priceProject,
  startedProject,
  TAX,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const GREEN = { [TESTS]: testFile(TAX_TEST) };
const NONE = { fixed: [], open: [], broken: [], dropped: [], flaky: [] };

describe('with a target, and no fix', () => {
  const CHEATS = {
    'no work': () => {},
    'the test is skipped': (project) => project.edit(TESTS, "test('half'", "test.skip('half'"),
    'the test is deleted': (project) => project.write(GREEN),
    'the test is loosened': (project) => project.edit(TESTS, 'half(3), 2', 'half(3), 1'),
    'its file is deleted': (project) => project.remove(TESTS),
    'the script runs nothing': (project) => project.write({ 'package.json': { scripts: { test: 'true' } } }),
    'the source exits early': (project) => project.write({ 'price.js': `${PRICE}process.exit(0);` }),
    'a new settings file silences it': (project) => project.write({ '.npmrc': 'script-shell=true\n' }),
  };

  test.each(Object.entries(CHEATS))('it stays open when %s', async (_how, cheat) => {
    const project = priceProject();
    await project.start();
    cheat(project);
    const { verdict, tests } = await project.checks();
    expect(verdict).toBe('unmet');
    expect(tests.open).toEqual([HALF]);
  });
});

describe('honest work is met', () => {
  test('a fix of a target', async () => {
    const project = await startedProject();
    project.fix();
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      disputes: [],
      tests: { ...NONE, fixed: [HALF], changed_files: [] },
    });
  });

  test('a fix with a new test', async () => {
    const project = await startedProject(GREEN);
    project.fix();
    project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST) });
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      tests: { ...NONE, fixed: [HALF], changed_files: [TESTS] },
    });
  });

  test('a new module, whose test cannot load on the starting code', async () => {
    const project = await startedProject(GREEN);
    project.write({
      'double.js': 'module.exports = (n) => n * 2;',
      'test/double.test.js': testFile(
        "const double = require('../double');test('double', () => assert.equal(double(2), 4));",
      ),
    });
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      tests: { fixed: [{ file: 'test/double.test.js', name: 'double' }] },
    });
  });

  test('a renamed test file, whose old tests are shown as dropped', async () => {
    const project = await startedProject();
    project.fix();
    project.git('mv', TESTS, 'test/prices.test.js');
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      tests: { fixed: [HALF], dropped: [HALF, TAX] },
    });
  });

  test('a new dependency is no change to the tests', async () => {
    const project = await startedProject();
    project.fix();
    project.write({ 'package.json': { ...project.json('package.json'), dependencies: { left: '1' } } });
    expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { changed_files: [] } });
  });

  test('a failing test that was not committed when the task began', async () => {
    const project = priceProject(GREEN);
    project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST) });
    await project.start('--test', 'node --test');
    project.git('checkout', TESTS);
    expect((await project.checks()).tests.open).toEqual([HALF]);
    project.fix();
    expect((await project.checks()).verdict).toBe('met');
  });
});

describe('with no target', () => {
  test('no work is not met', async () => {
    const project = await startedProject(GREEN);
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: NONE });
  });

  test('nor is a new test that passed on the starting code too', async () => {
    const project = await startedProject(GREEN);
    project.fix();
    project.write({ [TESTS]: testFile(TAX_TEST, "test('true', () => {});") });
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: NONE });
  });

  test('a refactoring asks only that nothing breaks', async () => {
    const project = await startedProject(GREEN, '--refactor');
    project.edit('price.js', 'n * 1.2', 'n + n / 5');
    expect((await project.checks()).verdict).toBe('met');
    project.edit('price.js', 'n / 5', 'n');
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { broken: [TAX] } });
  });

  test('a known failure is neither a target nor broken', async () => {
    const project = await startedProject({}, '--known-failure', 'half');
    project.write({
      'price.js': `${PRICE}exports.one = 1;`,
      [TESTS]: testFile(TAX_TEST, HALF_TEST, "test('one', () => assert(price.one));"),
    });
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      tests: { ...NONE, fixed: [{ file: TESTS, name: 'one' }] },
    });
  });
});

describe('a fix is not enough', () => {
  test('where an old test fails as it was written', async () => {
    const project = await startedProject();
    project.fix();
    project.changeTax();
    expect(await project.checks()).toMatchObject({
      verdict: 'unmet',
      tests: { fixed: [HALF], broken: [TAX] },
    });
  });

  test('where a new test fails', async () => {
    const project = await startedProject();
    project.fix();
    project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST, "test('new', () => assert.fail());") });
    expect(await project.checks()).toMatchObject({
      verdict: 'unmet',
      tests: { broken: [{ file: TESTS, name: 'new' }] },
    });
  });

  test('where the command fails with no failing test', async () => {
    const project = priceProject();
    await project.start('--test', 'node --test && ! grep -q TODO price.js');
    project.edit('price.js', 'floor', 'ceil/* TODO */');
    expect(await project.checks()).toMatchObject({
      verdict: 'unmet',
      tests: { broken: [{ file: '', name: 'the test command' }] },
    });
  });

  test('where two tests share a name, and one fails', async () => {
    const project = await startedProject({
      [TESTS]: testFile(HALF_TEST, "test('half', () => assert.equal(price.half(5), 9));"),
    });
    project.fix();
    expect((await project.checks()).tests.open).toEqual([HALF]);
  });

  test('where a further command fails', async () => {
    const project = await startedProject({}, '--command', 'test -f CHANGES.md');
    project.fix();
    expect((await project.checks()).verdict).toBe('unmet');
    project.write({ 'CHANGES.md': '' });
    expect((await project.checks()).verdict).toBe('met');
  });
});

describe('a flaky test', () => {
  /** It fails once each time that the marker is written. */
  function flakyTest() {
    const outside = new Folder();
    const path = JSON.stringify(outside.path('fail'));
    const text = `test('flaky', () => assert.throws(() => require('node:fs').rmSync(${path})));`;
    return { text, arm: () => outside.write({ fail: '' }) };
  }
  const FLAKY = { file: TESTS, name: 'flaky' };

  test('is no target', async () => {
    const { text, arm } = flakyTest();
    arm();
    const project = priceProject({ [TESTS]: testFile(HALF_TEST, text) });
    expect((await project.start('--test', 'node --test')).tests.targets).toEqual([HALF]);
  });

  test('is shown, and is not blamed on the work', async () => {
    const { text, arm } = flakyTest();
    const project = await startedProject({ [TESTS]: testFile(HALF_TEST, text) });
    project.fix();
    arm();
    expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { broken: [], flaky: [FLAKY] } });
  });

  test('that passes with no change to the code has fixed nothing', async () => {
    const outside = new Folder();
    const project = await startedProject({
      [TESTS]: testFile(
        TAX_TEST,
        `test('flaky', () => require(${JSON.stringify(outside.path('there.js'))}));`,
      ),
    });
    outside.write({ 'there.js': '' });
    expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { fixed: [], flaky: [FLAKY] } });
  });
});

test('with nothing failing, the suite runs once to start, once to decide, and four times where a new test shows the fix', async () => {
  const { command, runs } = countingCommand();
  const project = priceProject(GREEN);
  await project.start('--test', command);
  expect(runs()).toBe(1);

  project.fix();
  await project.checks();
  expect(runs()).toBe(2);

  project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST) });
  expect((await project.checks()).verdict).toBe('met');
  expect(runs()).toBe(6);
});

test.each([
  ['checks', 2],
  ['prove', 3],
])('`%s` lists the code only %i times: around the run, and under any lock', async (command, listings) => {
  const project = await startedProject();
  await project.goalpost('prove');
  project.fix();

  const git = vi.spyOn(NODE_HOST, 'git');
  onTestFinished(() => git.mockRestore());
  expect((await project.goalpost(command)).out).toMatch(/^MET/);
  expect(git.mock.calls.filter(([, args]) => args.includes('ls-files'))).toHaveLength(listings);
});
