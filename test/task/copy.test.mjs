// The copy in which old tests run: it must be the project as git would check it out, and run its own code.
import { execFileSync } from 'node:child_process';
import { truncateSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gitLfs, testRunners, yarn, yarnClassic } from '../../scripts/tools/programs.mjs';
import { Folder } from '../support/folder.mjs';
import {
  HALF,
  HALF_TEST,
  fixedWithNewTest,
  inTheCopy,
  NEW_TEST,
  PRICE,
  priceProject,
  Repository,
  startedProject,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const run = (project, program, ...args) => execFileSync(program, args, { cwd: project.root, stdio: 'pipe' });

const withYarn = (nodeLinker) => (project) => {
  const settings = {
    nodeLinker,
    enableTelemetry: false,
    enableImmutableInstalls: false,
    globalFolder: new Folder().root,
  };
  project.write({ '.yarnrc.yml': settings, 'yarn.lock': '' });
  run(project, yarn(), 'install');
};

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
  ['Yarn 1', '*', (project) => run(project, yarnClassic(), 'install', '--offline')],
  ['Yarn 4', 'workspace:*', withYarn('node-modules')],
  ["Yarn Plug'n'Play", 'workspace:*', withYarn('pnp'), `${yarn()} node --test`],
])(
  'a package of a %s workspace leads into the copy',
  async (_manager, range, install, command = 'node --test') => {
    const file = 'packages/shop/test/shop.test.js';
    const testsOf = (...tests) => testFile(...tests).replace('../price', 'price');
    const project = new Repository({
      '.gitignore': 'node_modules\n.yarn\n.pnp.*\n',
      'package.json': { private: true, workspaces: ['packages/*'] },
      'rate/package.json': { name: 'rate', version: '1.0.0' },
      'rate/index.js': 'module.exports = 1.2;',
      'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
      'packages/price/package.json': {
        name: 'price',
        version: '1.0.0',
        dependencies: { rate: 'file:../../rate' },
      },
      'packages/price/index.js': PRICE.replace('1.2', "require('rate')"),
      'packages/shop/package.json': { name: 'shop', version: '1.0.0', dependencies: { price: range } },
      [file]: testsOf(TAX_TEST),
    });
    install(project);
    project.commit();
    await project.goalpostIn('packages/shop', 'start', 'Halves round up', '--test', command);
    expect(project.json('.goalpost/halves-round-up/goal.json').run_in).toBe('packages/shop');

    project.edit('packages/price/index.js', 'floor', 'ceil');
    project.write({ [file]: testsOf(TAX_TEST, HALF_TEST) });
    for (const folder of ['.', 'packages/price']) {
      const decided = (await project.goalpostIn(folder, 'checks', '--format', 'json')).json();
      expect(decided).toMatchObject({ verdict: 'met', tests: { fixed: [{ file, name: 'half' }] } });
    }
  },
);

test('a worktree inherits a committed task, with its consent, and is judged on its own code', async () => {
  const project = await startedProject({ '.gitignore': 'trees\n' });
  project.commit();
  project.git('worktree', 'add', '-q', 'trees/one');
  project.edit('trees/one/price.js', 'floor', 'ceil');

  const proved = await project.goalpostIn('trees/one/test', 'prove', '--format', 'json');
  expect(proved.json()).toMatchObject({ verdict: 'met', directory: project.path('trees/one') });
  expect((await project.checks()).tests.open).toEqual([HALF]);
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

test("a test that names the project by its whole path finds the copy's", async () => {
  const project = priceProject();
  const testsOf = (...tests) => testFile(...tests).replace('../price', project.path('price'));
  project.write({ [TESTS]: testsOf(TAX_TEST) });
  await project.start('--test', 'node --test');
  project.fix();
  project.write({ [TESTS]: testsOf(TAX_TEST, HALF_TEST) });
  expect((await project.checks()).verdict).toBe('met');
});

describe('a test that needs what the copy lacks', () => {
  async function withNeighbour(file, edited = TESTS) {
    const project = priceProject({ [TESTS]: testFile(HALF_TEST), 'test/data.txt': '' });
    const beside = new Folder({ 'rate.js': '' }).root.split('/').at(-1);
    const old = project.has(file) ? project.read(file) : testFile();
    project.write({ [file]: `${old}test('rate', () => require('../../${beside}/rate.js'));` });
    await project.start('--test', 'node --test');
    project.fix();
    project.edit(edited, /$/, '// A comment.');
    return project.checks();
  }

  test('is no obstacle while its file is as it was', async () => {
    expect((await withNeighbour('test/rate.test.js')).verdict).toBe('met');
  });

  test('gives unknown once a fixture has changed, which may be what makes it pass', async () => {
    expect((await withNeighbour('test/rate.test.js', 'test/data.txt')).verdict).toBe('unknown');
  });

  test('gives unknown once its file has changed, and blames nobody', async () => {
    const { verdict, checks, tests } = await withNeighbour(TESTS);
    expect(verdict).toBe('unknown');
    expect(checks[0].note).toContain('a copy of the project does not behave as the project does');
    expect(tests.broken).toEqual([]);
  });
});

test('ignored files share one budget, the smallest first, and one that is missed is named', async () => {
  const log = new Folder();
  const project = await fixedWithNewTest(
    { '.gitignore': '*.mp4\nsmall\n', small: '', 'a.mp4': '', 'b.mp4': '' },
    inTheCopy(`ls >${log.path('seen')}`),
  );
  truncateSync(project.path('a.mp4'), 40 * 2 ** 20);
  truncateSync(project.path('b.mp4'), 30 * 2 ** 20);
  expect((await project.checks()).verdict).toBe('met');
  expect(log.read('seen').match(/small|\w\.mp4/g)).toEqual(['b.mp4', 'small']);

  project.edit(TESTS, 'half(3), 2);', "half(3), 2);\nrequire('node:fs').statSync('a.mp4');");
  expect((await project.checks()).checks[0]).toMatchObject({
    status: 'unknown',
    note: expect.stringContaining('lacks a.mp4, which git ignores and which is too large'),
  });
});

test('a build that came along is older than any source, so make builds it again', async () => {
  const log = new Folder();
  const isFresh = `[ built -ot price.js ] || echo >>${log.path('fresh')}`;
  const project = await fixedWithNewTest(
    { '.gitignore': 'built\n', built: '' },
    inTheCopy(`test -f built || exit 1; ${isFresh}`),
  );
  await project.checks();
  project.write({ built: 'today' });
  expect((await project.checks()).verdict).toBe('met');
  expect(log.has('fresh')).toBe(false);
});

describe('git makes the checkout', () => {
  const readsRate = testFile(
    "test('rate', () => assert.equal(price.tax(100), +require('node:fs').readFileSync('test/rate.bin', 'utf8')));",
  );

  function withLfs(project) {
    const { PATH } = process.env;
    process.env.PATH = `${PATH}${delimiter}${dirname(gitLfs())}`;
    onTestFinished(() => void (process.env.PATH = PATH));
    project.git('lfs', 'install', '--local');
    project.git('lfs', 'track', '*.bin');
  }

  function withOwnFilter(project) {
    project.git('config', 'filter.coded.clean', 'base64');
    project.git('config', 'filter.coded.smudge', 'base64 -d');
    project.write({ '.git/info/attributes': '*.bin filter=coded\n' });
  }

  test.each([
    ['LFS', withLfs, true],
    ['a filter of the clone', withOwnFilter, true],
    ['a filter, before it is committed', withOwnFilter, false],
  ])('of a fixture that goes through %s', async (_filter, setUp, isCommitted) => {
    const project = priceProject();
    setUp(project);
    project.write({ 'test/rate.bin': '120', 'test/rate.test.js': readsRate, [TESTS]: testFile(HALF_TEST) });
    if (isCommitted) project.commit();
    await project.start('--test', 'node --test');
    project.fix();
    project.edit('price.js', 'n * 1.2', 'n + 10');
    project.write({ 'test/rate.bin': '110' });

    expect((await project.checks()).checks[0].tests.changed).toMatchObject([
      { name: 'rate', message: '110 == 120' },
    ]);
    expect((await project.goalpost('accept', '--rationale', 'It fell')).code).toBe(0);
    expect((await project.checks()).verdict).toBe('met');
  });

  test('of a sparse checkout, whose absent files are neither deleted nor copied', async () => {
    const project = priceProject({ 'other/fails.test.js': 'throw 1;' });
    project.git('sparse-checkout', 'set', '--cone', '--sparse-index', 'test');
    await project.start('--test', 'node --test');
    expect(project.json('.goalpost/halves-round-up/goal.json').baseline.uncommitted).toEqual({});
    project.fix();
    project.edit(TESTS, /$/, '// A comment.');
    expect((await project.checks('--run')).verdict).toBe('met');
  });

  test('where tests find a repository whose files are the code that they run on', async () => {
    const project = await fixedWithNewTest(
      {},
      'git ls-files | xargs ls && git diff --quiet HEAD -- package.json && node --test',
    );
    project.write({ 'new.js': '' });
    project.commit();
    expect((await project.checks()).verdict).toBe('met');
  });
});

describe('a submodule', () => {
  const INNER = 'lib/test/price.test.js';

  function withSubmodule(tests) {
    const library = new Repository({ 'price.js': PRICE, [TESTS]: testFile(...tests) });
    const project = new Repository({ 'package.json': { scripts: { test: 'node --test' } } });
    project.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library.root, 'lib');
    project.commit();
    project.git('branch', '-f', 'main');
    return project;
  }

  const commitBoth = (project) => {
    project.git('-C', 'lib', 'commit', '-qam', 'Save');
    project.commit();
  };

  test.each([
    ['uncommitted', () => {}],
    ['committed', commitBoth],
  ])('may hold the fix and its test, %s', async (_state, save) => {
    const project = withSubmodule([TAX_TEST]);
    await project.start('--test', 'node --test');
    project.edit('lib/price.js', 'floor', 'ceil');
    project.write({ [INNER]: NEW_TEST[TESTS] });
    save(project);
    expect(await project.checks()).toMatchObject({
      verdict: 'met',
      tests: { fixed: [{ file: INNER, name: 'half' }] },
    });
  });

  test('has its tests held as they were written, and accepted like any other', async () => {
    const project = withSubmodule([TAX_TEST, HALF_TEST]);
    await project.start('--test', 'node --test');
    project.edit('lib/price.js', 'floor', 'ceil');
    project.edit('lib/price.js', 'n * 1.2', 'n + 10');
    project.edit(INNER, '120', '110');
    expect((await project.checks()).checks[0].tests.changed).toMatchObject([
      { file: INNER, name: 'tax', line: 4 },
    ]);
    await project.goalpost('accept', '--rationale', 'It fell');
    commitBoth(project);
    expect((await project.checks()).verdict).toBe('met');
  });

  test('whose old commit this clone lacks leaves a review in doubt', async () => {
    const project = withSubmodule([TAX_TEST]);
    project.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    project.git('commit', '-qm', 'Save');
    project.git('branch', '-f', 'main');
    project.commit();
    expect(await project.goalpost('review', '--run', '--strict')).toMatchObject({
      code: 1,
      out: expect.stringContaining('lacks the submodule lib as it was'),
    });
  });
});
