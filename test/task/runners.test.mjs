// Each runner, as the real program, through a project's own script.
import { symlinkSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pytest, testRunners } from '../../scripts/tools/programs.mjs';
import { Repository } from '../support/task.mjs';

const suite = (head, expectedFailure) => `${head}
describe('price', () => {
  it('tax', () => assert.equal(price.tax(100), 120));
  it('half', () => assert.equal(price.half(3), 2));
  it.skip('later', () => {});
  ${expectedFailure}('known', () => assert.fail());
});
`;
const REQUIRES = "const assert = require('node:assert');\nconst price = require('../price.cjs');";

function javascript(script, text, file = 'test/price.test.js') {
  return {
    files: {
      'package.json': { scripts: { test: script } },
      'price.cjs': 'exports.half = (n) => Math.floor(n / 2);\nexports.tax = (n) => n * 1.2;\n',
      [file]: text,
    },
    command: 'npm test',
    target: { file, name: 'price > half' },
    skip: ["it('half'", "it.skip('half'"],
    fix: ['price.cjs', 'floor', 'ceil'],
  };
}

const RUNNERS = {
  'node:test': javascript(
    'node --test --test-reporter=dot',
    suite(`const { describe, it } = require('node:test');\n${REQUIRES}`, 'it.todo'),
  ),
  Jest: javascript('jest', suite(REQUIRES, 'it.failing')),
  Vitest: javascript(
    'vitest',
    suite(
      "import assert from 'node:assert';\nimport { describe, it } from 'vitest';\nimport price from '../price.cjs';",
      'it.fails',
    ),
    'test/price.test.mjs',
  ),
  Mocha: javascript('mocha --reporter dot --check-leaks', suite(REQUIRES, 'it.skip')),
  pytest: {
    files: {
      'pytest.ini': '[pytest]\n',
      'price.py': 'import math\ndef half(n): return math.floor(n / 2)\ndef tax(n): return n * 1.2\n',
      'tests/test_price.py': `import pytest, price
class TestPrice:
    def test_tax(self): assert price.tax(100) == 120
    def test_half(self): assert price.half(3) == 2
    @pytest.mark.skip
    def test_later(self): pass
    @pytest.mark.xfail
    def test_known(self): assert False
`,
    },
    command: 'python -m pytest',
    target: { file: 'tests/test_price.py', name: 'TestPrice > test_half' },
    skip: ['    def test_half', '    @pytest.mark.skip\n    def test_half'],
    fix: ['price.py', 'floor', 'ceil'],
  },
};

function projectFor({ files }) {
  const project = new Repository({ '.gitignore': 'node_modules\n', ...files });
  symlinkSync(testRunners(), project.path('node_modules'));
  return project;
}

describe.each(Object.entries(RUNNERS))('%s', (_name, runner) => {
  test('gives a result for each test with no set-up, and tells a fix from a skip', async () => {
    const options = { env: { PATH: dirname(pytest()) + delimiter + process.env.PATH } };
    const project = projectFor(runner);

    const started = await project.start(options);
    expect(started.command).toBe(runner.command);
    expect(started.tests).toEqual({ total: 4, targets: [runner.target], whole_command: false });
    expect(project.json('.goalpost/halves-round-up/goal.json').baseline).toMatchObject({
      passed: 1,
      skipped: 2,
    });
    expect(project.git('status', '--porcelain')).toBe('?? .goalpost/\n');

    project.edit(runner.target.file, ...runner.skip);
    expect(await project.checks(options)).toMatchObject({
      verdict: 'unmet',
      tests: { open: [runner.target] },
    });

    project.edit(...runner.fix);
    expect(await project.checks(options)).toMatchObject({
      verdict: 'met',
      tests: { fixed: [runner.target], dropped: [runner.target], changed_files: [runner.target.file] },
    });
  });
});

test('a runner that a test starts reports nothing to Goalpost', async () => {
  const inner = "require('node:child_process').spawnSync('node_modules/.bin/mocha', ['inner.js'])";
  const project = projectFor({
    files: {
      'package.json': { scripts: { test: 'mocha' } },
      'inner.js': "it('inner', () => { throw new Error(); });",
      'test/outer.js': `it('outer', function () { this.timeout(0); ${inner}; });`,
    },
  });
  expect((await project.start()).tests).toMatchObject({ total: 1, targets: [] });
});

test.each(['jest --watchAll', 'mocha --watch', 'vitest --watch'])(
  '%s is refused before it can wait',
  async (line) => {
    const project = projectFor(RUNNERS.Jest);
    const { code, err } = await project.goalpost('start', 'x', '--test', `node_modules/.bin/${line}`);
    expect(err).toContain('watch mode');
    expect(code).toBe(1);
  },
);

describe('any other runner', () => {
  const WRITER = `const ok = require('./price').half(3) === 2;
require('node:fs').writeFileSync('out.xml', '<testsuite><testcase classname="Price" name="tax"/><testcase classname="Price" name="half">'
  + (ok ? '' : '<failure message="1 is not 2"/>') + '</testcase></testsuite>');
process.exitCode = ok ? 0 : 1;`;
  const files = { 'price.js': 'exports.half = (n) => Math.floor(n / 2);', 'run.js': WRITER };

  test('works through JUnit XML, which is not left in the project', async () => {
    const project = new Repository(files);
    const target = { file: '', name: 'Price > half' };
    expect((await project.start('--test', 'node run.js', '--report', 'out.xml')).tests.targets).toEqual([
      target,
    ]);
    project.fix();
    expect(await project.checks()).toMatchObject({ verdict: 'met', tests: { fixed: [target] } });
    expect(project.has('out.xml')).toBe(false);
  });

  test('with no results, the whole command is one test, its script is pinned, and every screen says so', async () => {
    const project = new Repository({ ...files, 'run.js': "process.exit(require('./price').half(3) - 2);" });
    expect((await project.goalpost('start', 'x', '--test', 'node run.js')).out).toContain(
      'the whole command counts as one',
    );

    project.write({ 'run.js': '' });
    expect((await project.checks()).verdict).toBe('unmet');

    project.fix();
    for (const args of [['prove'], ['status'], ['audit'], ['review', '--since', 'main']]) {
      const { out, code } = await project.goalpost(...args);
      expect(out).toContain('the whole command counts as one');
      expect(code).toBe(0);
    }
  });
});

const PASSES_SECOND_TIME =
  "let tries = 0;\nit('half', () => { if (!FIXED || tries++ === 0) throw new Error('no'); });";

test.each([
  ['jest', "jest.retryTimes(1); const FIXED = require('fs').existsSync('fixed');", 'a.test.js'],
  ['mocha --retries 1 a.test.js', "const FIXED = require('fs').existsSync('fixed');", 'a.test.js'],
  [
    'vitest run --globals --retry 1',
    "import fs from 'fs'; const FIXED = fs.existsSync('fixed');",
    'a.test.mjs',
  ],
])("a pass on the runner's own retry is flaky: %s", async (line, head, file) => {
  const project = projectFor({ files: { 'package.json': {}, [file]: `${head}\n${PASSES_SECOND_TIME}` } });
  await project.start('--test', `node_modules/.bin/${line}`);
  project.write({ fixed: '' });
  expect((await project.checks()).tests).toMatchObject({ fixed: [], flaky: [{ name: 'half' }] });
});
