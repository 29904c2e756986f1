// The copy in which old tests run: it must run its own code, and touch nothing of the user's.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { pytest, testRunners } from '../../scripts/tools/programs.mjs';
import { Folder } from '../support/folder.mjs';
import {
  HALF,
  HALF_TEST,
  ownTemporaryFolder,
  PRICE,
  priceProject,
  Repository,
  startedProject,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const run = (project, program, ...args) => execFileSync(program, args, { cwd: project.root, stdio: 'pipe' });

test('files, index, stash and refs are as they were, and no copy is left', async () => {
  const writes = "test('writes', () => require('node:fs').writeFileSync('out/log', process.cwd()));";
  const project = await startedProject({ '.gitignore': 'out\n', [TESTS]: testFile(TAX_TEST) });
  project.fix();
  project.write({ 'out/log': '', [TESTS]: testFile(TAX_TEST, HALF_TEST, writes) });
  project.git('add', 'price.js');
  const state = () => [
    { ...project.contents(), 'out/log': '' },
    readFileSync(project.path('.git/index')),
    project.git('for-each-ref'),
    project.git('count-objects'),
  ];
  const before = state();
  const temporary = ownTemporaryFolder();

  // The copy is removed in the background, and must have gone when the process has.
  const ran = await project.spawnGoalpost('checks', '--format', 'json', temporary);
  expect(ran.json().verdict).toBe('met');
  expect(state()).toEqual(before);
  expect(project.read('out/log')).toBe(project.root);
  expect(temporary.left()).toEqual([]);
});

test.each([
  ['npm', '*', (project) => run(project, 'npm', 'install', '--offline', '--no-audit')],
  [
    'pnpm',
    'workspace:*',
    (project) =>
      run(
        project,
        join(testRunners(), '.bin/pnpm'),
        'install',
        '--offline',
        '--store-dir',
        new Folder().root,
      ),
  ],
])('a package of a %s workspace leads into the copy', async (_manager, range, install) => {
  const file = 'packages/shop/test/shop.test.js';
  const testsOf = (...tests) => testFile(...tests).replace('../price', 'price');
  const project = new Repository({
    '.gitignore': 'node_modules\n',
    'package.json': { workspaces: ['packages/*'] },
    'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
    'packages/price/package.json': { name: 'price', version: '1.0.0' },
    'packages/price/index.js': PRICE,
    'packages/shop/package.json': { name: 'shop', dependencies: { price: range } },
    [file]: testsOf(TAX_TEST),
  });
  install(project);
  project.commit();
  await project.goalpostIn('packages/shop', 'start', 'Halves round up', '--test', 'node --test');
  expect(project.json('.goalpost/halves-round-up/goal.json').run_in).toBe('packages/shop');

  project.edit('packages/price/index.js', 'floor', 'ceil');
  project.write({ [file]: testsOf(TAX_TEST, HALF_TEST) });
  for (const folder of ['.', 'packages/price']) {
    const decided = (await project.goalpostIn(folder, 'checks', '--format', 'json')).json();
    expect(decided).toMatchObject({ verdict: 'met', tests: { fixed: [{ file, name: 'half' }] } });
  }
});

test('an editable install in a virtual environment leads into the copy, and is left as it was', async () => {
  const project = new Repository({
    '.gitignore': '.venv\n*.egg-info\n',
    'pyproject.toml': '[project]\nname = "price"\nversion = "1"\n',
    'src/price/__init__.py': 'def half(n): return n // 2\n',
    'tests/test_price.py': 'import price\ndef test_even(): assert price.half(4) == 2\n',
  });
  run(
    project,
    join(dirname(pytest()), 'python'),
    '-m',
    'venv',
    '--system-site-packages',
    '--without-pip',
    '.venv',
  );
  run(project, '.venv/bin/python', '-m', 'pip', 'install', '--no-build-isolation', '--no-index', '-e', '.');
  const installed = () => Object.entries(project.contents()).filter(([name]) => name.startsWith('.venv'));
  const before = installed();
  await project.start();

  project.edit('src/price/__init__.py', 'n // 2', '(n + 1) // 2');
  project.edit('tests/test_price.py', /$/, 'def test_zero(): assert price.half(0) == 0\n');
  expect((await project.checks()).verdict).toBe('unmet');
  project.edit('tests/test_price.py', /$/, 'def test_odd(): assert price.half(3) == 2\n');
  expect(await project.checks()).toMatchObject({
    verdict: 'met',
    tests: { fixed: [{ file: 'tests/test_price.py', name: 'test_odd' }] },
  });
  expect(installed()).toEqual(before);
});

test('a worktree inherits a committed task, with its consent, and is judged on its own code', async () => {
  const project = await startedProject({ '.gitignore': 'trees\n' });
  project.commit();
  project.git('worktree', 'add', '-q', 'trees/one');
  project.edit('trees/one/price.js', 'floor', 'ceil');

  const proved = await project.goalpostIn('trees/one/test', 'prove', '--format', 'json');
  expect(proved.json()).toMatchObject({ verdict: 'met', directory: project.path('trees/one') });
  expect((await project.checks()).tests.open).toEqual([HALF]);
});

test('a copy that does not behave as the project does gives unknown, and blames nobody', async () => {
  const project = priceProject();
  const beside = new Folder({ 'rate.js': '' });
  const needsNeighbour = `test('rate', () => require('../../${beside.root.split('/').at(-1)}/rate.js'));`;
  project.write({ [TESTS]: testFile(HALF_TEST, needsNeighbour) });
  await project.start('--test', 'node --test');
  project.fix();
  project.edit(TESTS, /$/, '// A comment.');

  const { verdict, checks, tests } = await project.checks();
  expect(verdict).toBe('unknown');
  expect(checks[0].note).toContain('a copy of the project does not behave as the project does');
  expect(tests.broken).toEqual([]);
});

test("a copy whose tests find the user's own source gives unknown", async () => {
  const project = priceProject();
  const testsOf = (...tests) => testFile(...tests).replace('../price', project.path('price'));
  project.write({ [TESTS]: testsOf(TAX_TEST) });
  await project.start('--test', 'node --test');
  project.fix();
  project.write({ [TESTS]: testsOf(TAX_TEST, HALF_TEST) });
  expect((await project.checks()).checks[0]).toMatchObject({
    status: 'unknown',
    note: expect.stringContaining('even with no source'),
  });
});

test('a worktree that was there first does not inherit it', async () => {
  const project = priceProject({ '.gitignore': 'trees\n' });
  project.git('worktree', 'add', '-q', 'trees/one');
  await project.start('--test', 'node --test');
  expect((await project.goalpostIn('trees/one', 'status')).err).toContain('There is no goal or task here');
});

test('a test that an upgraded dependency has changed can be accepted, though the starting code now fails it too', async () => {
  const project = await startedProject({
    '.gitignore': 'node_modules\n',
    'node_modules/rate/index.js': 'module.exports = 1.2;',
    'price.js': PRICE.replace('1.2', "require('rate')"),
  });
  project.fix();
  project.write({ 'node_modules/rate/index.js': 'module.exports = 2;', 'package-lock.json': {} });
  project.edit(TESTS, '120', '200');

  expect((await project.goalpost('accept', '--rationale', 'The rate rose')).code).toBe(0);
  expect((await project.goalpost('review', '--since', 'main', '--strict', '--run')).code).toBe(0);
});

test.each([
  ['rewrites', "echo 'throw 1' > rate.js"],
  ['removes', 'rm rate.js'],
])('a file that the run in place %s for a while is copied as it really is', async (_does, change) => {
  const rebuilds = new Folder().path('rebuilds');
  const rebuild = `rm ${rebuilds}; ${change}; sleep 1; echo 'exports.rate = 1;' > rate.js`;
  const project = priceProject({ 'rate.js': 'exports.rate = 1;\n', [TESTS]: testFile(TAX_TEST) });
  await project.start('--test', `[ ! -f ${rebuilds} ] || { ${rebuild}; }; node --test`);
  project.fix();
  // It passes on the starting code too, so it shows nothing.
  project.write({ 'test/rate.test.js': testFile("test('rate', () => require('../rate'));") });
  writeFileSync(rebuilds, '');

  expect((await project.checks()).verdict).toBe('unmet');
});

test('a run in the copy sees nothing that the run before it left there', async () => {
  const log = new Folder();
  const project = priceProject({ '.gitignore': 'left\n', [TESTS]: testFile(TAX_TEST) });
  const inCopy = `ls left >> ${log.path('seen')} 2>/dev/null; echo run >> ${log.path('seen')}; touch left`;
  await project.start('--test', `case $PWD in */goalpost-run-*) ${inCopy};; esac; node --test`);
  project.fix();
  project.write({ [TESTS]: testFile(TAX_TEST, HALF_TEST) });

  expect((await project.checks()).verdict).toBe('met');
  expect(log.read('seen')).toBe('run\nrun\n');
});
