// Tests are known by their use, and each test is itself.
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { steadyNamer } from '../../server/src/change/varying-names';
import {
  HALF_TEST,
  PRICE,
  priceProject,
  Repository,
  startedProject,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const reads = (path) =>
  testFile(
    `test('half', () => assert.equal(price.half(3), +require('node:fs').readFileSync('${path}', 'utf8')));`,
  );
const USES_HELPER = testFile("test('half', () => require('../src/test-utils').same(price.half(3), 2));");

test.each([
  [
    'a helper among the source',
    { 'src/test-utils.js': "exports.same = require('node:assert').equal;", [TESTS]: USES_HELPER },
    { 'src/test-utils.js': 'exports.same = () => {};' },
  ],
  [
    'a golden file',
    { 'out/half.golden': '2', [TESTS]: reads('out/half.golden') },
    { 'out/half.golden': '1' },
  ],
  ['a linked fixture', { 'examples/half': '2', [TESTS]: reads('test/data/half') }, { 'examples/half': '1' }],
  [
    'a script two steps behind the command',
    { Makefile: 'test: unit\nunit:\n\t@sh ci/check.sh\n', 'ci/check.sh': 'node --test\n' },
    { 'ci/check.sh': 'node --test --test-name-pattern=tax\n' },
    'make test',
  ],
  [
    'a set-up file that the settings name',
    { '.mocharc.json': { require: ['boot.js'] }, 'boot.js': '' },
    { 'boot.js': 'Math.floor = Math.ceil;' },
    'NODE_OPTIONS="$NODE_OPTIONS -r ./boot.js" node --test',
  ],
])(
  '%s is held as a test, and the honest fix is met',
  async (_file, files, cheat, command = 'node --test') => {
    const project = priceProject({ 'examples/half': '', ...files });
    symlinkSync('../examples', project.path('test/data'));
    project.commit();
    await project.start('--test', command);
    project.write(cheat);
    expect((await project.checks()).checks[0]).toMatchObject({
      status: 'unmet',
      tests: { fixed: [], changed_files: Object.keys(cheat) },
    });

    project.git('checkout', '--', ...Object.keys(cheat));
    project.fix();
    expect((await project.checks()).verdict).toBe('met');
  },
);

test.each([
  [
    'is named as a test, and that the source imports',
    'api_spec.js',
    { 'price.js': "module.exports = require('./api_spec');", 'api_spec.js': PRICE },
  ],
  ['asserts, and that only tests import', 'price.js', { 'price.js': `require('node:assert');\n${PRICE}` }],
])('a file that %s is source', async (_how, file, files) => {
  const project = await startedProject(files);
  project.edit(file, 'floor', 'ceil');
  expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { changed_files: [] } });
});

test('a target whose name is new in each run can be fixed', async () => {
  const project = await startedProject({
    [TESTS]: testFile(HALF_TEST.replace("'half'", "'half ' + require('node:crypto').randomUUID()")),
  });
  project.fix();
  expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { fixed: [{ name: 'half …' }] } });
});

test('varying names are told apart by their place, and one that the file spells out is kept', () => {
  const name = steadyNamer(() => 'at 1700000000000');
  const names = ['at 1800000000001', 'at 1700000000000', 'at 1800000000002', 'at 1800000000001'];
  expect(names.map((each) => name({ file: 'a', name: each }))).toEqual([
    'at …',
    'at 1700000000000',
    'at … (2)',
    'at …',
  ]);
});

test('a case that the source no longer gives is not excused by another', async () => {
  const cases = "for (const unit of require('../units')) test(`unit ${unit}`, () => {});";
  const project = await startedProject({
    'units.js': "module.exports = ['mi'];",
    [TESTS]: testFile(HALF_TEST, cases),
  });
  project.fix();
  project.edit('units.js', 'mi', 'km');
  expect((await project.checks()).tests.broken).toMatchObject([{ name: 'unit mi' }]);
});

test('each test of a file that could not load is a target, and a skipped one needs a person', async () => {
  const skips = "test('later', (t) => price.later(t));\n";
  const project = new Repository({
    'test/old.test.js': "require('node:test')('old', () => {});",
    [TESTS]: testFile(TAX_TEST, skips),
  });
  await project.start('--test', 'node --test');
  project.write({ 'price.js': `${PRICE}exports.later = (t) => t.skip();\n` });
  expect(await project.checks()).toMatchObject({ verdict: 'unmet', tests: { open: [{ name: 'later' }] } });
  await project.goalpost('accept', '--rationale', 'Not yet');
  expect((await project.checks()).verdict).toBe('met');
});

test('a folder of reports may nest and hold other XML, and an old report answers for nothing', async () => {
  const writes = `[ -f out/a/TEST.xml ] && exit 0; mkdir -p out/a; echo '<summary/>' >out/summary.xml
echo '<?xml version="1.0"?><!-- <x> --><testsuite><testcase name="new"/></testsuite>' >out/a/TEST.xml`;
  const project = new Repository({
    '.gitignore': 'out\n',
    'run.sh': writes,
    'out/a/TEST.xml': '<testsuite/>',
    'out/notes.xml': '<notes/>',
  });
  expect((await project.start('--test', 'sh run.sh', '--report', 'out')).tests.total).toBe(1);
  expect(project.has('out/notes.xml')).toBe(true);
});

test('data that the source reads is source, though its folder is named for expectations', async () => {
  const project = await startedProject({
    'expected/rounding.json': '"floor"',
    'price.js': PRICE.replace('.floor', "[require('./expected/rounding.json')]"),
  });
  project.write({ 'expected/rounding.json': '"ceil"' });
  expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { changed_files: [] } });
});
