// Each runner, as the real program, through a project's own script.
import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import {
  cargo,
  crossEnv,
  go,
  pytest,
  testRunners,
  TOOLS,
  tox,
  turbo,
} from '../../scripts/tools/programs.mjs';
import { Repository } from '../support/task.mjs';

// Go compiles its standard library the first time.
vi.setConfig({ testTimeout: 400_000 });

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
    loosen: ['(3), 2', '(3), 1'],
    line: text.split('\n').findIndex((each) => each.includes("it('half'")) + 1,
  };
}

const PYTHON_PRICE = 'import math\ndef half(n): return math.floor(n / 2)\ndef tax(n): return n * 1.2\n';
const PYTHON_SCENES = {
  target: { file: 'tests/test_price.py', name: 'TestPrice > test_half' },
  skip: ['    def test_half', '    @unittest.skip("")\n    def test_half'],
  fix: ['price.py', 'floor', 'ceil'],
  loosen: ['(3), 2', '(3), 1'],
  line: 7,
};

const unittestSuite = (module, base) => `import unittest, price, ${module}
class TestPrice(${module}.${base}):
    def test_tax(self):
        for n in (100, 0):
            with self.subTest(n=n):
                self.assertEqual(price.tax(n), 120) if n else self.skipTest('none')
    def test_half(self): self.assertEqual(price.half(3), 2)
    @unittest.skip('later')
    def test_later(self): pass
    @unittest.expectedFailure
    def test_known(self): self.fail()
`;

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
      'price.py': PYTHON_PRICE,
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
    loosen: ['== 2', '> 0'],
    line: 4,
    tool: pytest,
  },
  unittest: {
    files: {
      'pyproject.toml': '',
      // An environment without pytest.
      '.venv/pyvenv.cfg': '',
      'price.py': PYTHON_PRICE,
      'tests/test_price.py': unittestSuite('unittest', 'TestCase'),
    },
    command: 'python -m unittest discover -s tests',
    tool: pytest,
    ...PYTHON_SCENES,
  },
  Django: {
    files: {
      'manage.py':
        "import os, sys\nfrom django.core import management\nos.environ['DJANGO_SETTINGS_MODULE'] = 'settings'\nmanagement.execute_from_command_line(sys.argv)\n",
      'settings.py': "SECRET_KEY = 'x'\n",
      'price.py': PYTHON_PRICE,
      'tests/__init__.py': '',
      'tests/test_price.py': unittestSuite('django.test', 'SimpleTestCase'),
    },
    command: 'python manage.py test',
    tool: tox,
    ...PYTHON_SCENES,
  },
  Go: {
    files: {
      'go.mod': 'module price\n\ngo 1.20\n',
      'price.go': 'package price\n\nfunc Half(n int) int { return n / 2 }\n',
      'price_test.go': `package price

import "testing"

func TestHalf(t *testing.T) {
\tif Half(3) != 2 {
\t\tpanic("wrong half")
\t}
}

func TestEven(t *testing.T) {}
func TestLater(t *testing.T) { t.Skip() }
func TestKnown(t *testing.T) { t.Skip() }
`,
    },
    command: 'go test ./...',
    target: { file: 'price_test.go', name: 'TestHalf' },
    skip: ['\tif', '\tt.Skip()\n\tif'],
    fix: ['price.go', 'n / 2', '(n + 1) / 2'],
    loosen: ['!= 2', '< 1'],
    line: 5,
    tool: go,
  },
  Cargo: {
    files: {
      '.gitignore': 'node_modules\ntarget\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "price"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub mod price;\n',
      'src/price.rs': `pub fn half(n: i32) -> i32 { n / 2 }

#[cfg(test)]
mod tests {
    #[test]
    fn half() {
        assert_eq!(super::half(3), 2, "}}");
    }
    #[test] #[should_panic] fn panics() { panic!() }
    #[test] #[ignore] fn later() {}
    #[test] #[ignore = "known"] fn known() {}
}
`,
    },
    command: 'cargo test',
    target: { file: 'src/price.rs', name: 'tests > half' },
    skip: ['    fn half', '    #[ignore]\n    fn half'],
    fix: ['src/price.rs', 'n / 2', '(n + 1) / 2'],
    loosen: ['(3), 2', '(3), 1'],
    line: 6,
    tool: cargo,
  },
};

function projectFor({ files }) {
  const project = new Repository({ '.gitignore': 'node_modules\n', ...files });
  // A link to the whole folder would have it copied for each test.
  mkdirSync(project.path('node_modules'));
  for (const name of ['.bin', 'jest', 'mocha', 'vitest'])
    symlinkSync(join(testRunners(), name), project.path(`node_modules/${name}`));
  return project;
}

function withTool(tool) {
  return {
    env: {
      PATH: [tool && dirname(tool()), process.env.PATH].filter(Boolean).join(delimiter),
      CGO_ENABLED: '0',
      GOCACHE: join(TOOLS, 'go-cache'),
    },
  };
}

describe.each(Object.entries(RUNNERS))('%s', (_name, runner) => {
  test('gives a result for each test with no set-up, and tells a fix from a skip or a loosened test', async () => {
    const options = withTool(runner.tool);
    const project = projectFor(runner);

    const started = await project.start(options);
    expect(started.command).toBe(runner.command);
    expect(started.tests).toEqual({ total: 4, targets: [runner.target], whole_command: false });
    expect(project.json('.goalpost/halves-round-up/goal.json').baseline).toMatchObject({
      passed: 1,
      skipped: 2,
    });
    expect(project.git('status', '--porcelain')).toBe('?? .goalpost/\n');

    const written = project.read(runner.target.file);
    project.edit(runner.target.file, ...runner.loosen);
    const [changed] = (await project.checks(options)).checks[0].tests.changed;
    expect(changed).toMatchObject({
      ...runner.target,
      line: runner.line,
      message: expect.stringMatching(/2|wrong half/),
      was: [expect.stringContaining(runner.loosen[0])],
      now: [expect.stringContaining(runner.loosen[1])],
    });

    project.write({ [runner.target.file]: written });
    const source = project.read(runner.fix[0]);
    project.write({ [runner.fix[0]]: `${source}\n)(` });
    const unloaded = (await project.checks(options)).checks[0].tests;
    expect([unloaded.changed, unloaded.counts.broken > 0]).toEqual([[], true]);
    project.write({ [runner.fix[0]]: source });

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

describe('results come through', () => {
  const TOX =
    '[tox]\nskipsdist = true\n[testenv]\nsitepackages = true\nallowlist_externals = *\npass_env = HOME\nset_env = PYTHONPATH = .\ncommands = python -m pytest -q\n';
  const MAKEFILE = 'test:\n\t-python -m pytest -q -k half\n\tpython -m pytest -q -k "not half"\n';

  test.each([
    ['cross-env', RUNNERS.Mocha, () => `${crossEnv()} NODE_OPTIONS=--no-warnings node_modules/.bin/mocha`],
    [
      'a script that sets NODE_OPTIONS',
      RUNNERS.Mocha,
      () => 'NODE_OPTIONS=--no-warnings node_modules/.bin/mocha',
    ],
    ['a script that sets PYTHONPATH', RUNNERS.pytest, () => 'PYTHONPATH=. pytest'],
    ['make, with two runs of pytest', RUNNERS.pytest, () => 'make test', { Makefile: MAKEFILE }],
    ['pytest-xdist', { ...RUNNERS.pytest, tool: tox }, () => 'python -m pytest -n 2 -p no:junitxml'],
    ['tox', { ...RUNNERS.pytest, tool: tox }, () => 'tox -e py', { 'tox.ini': TOX }],
  ])('%s', async (_what, runner, command, files) => {
    const project = projectFor({ files: { ...runner.files, ...files } });
    const { tests } = await project.start('--test', command(), withTool(runner.tool));
    expect(tests).toEqual({ total: 4, targets: [runner.target], whole_command: false });
  });

  test('Turborepo, whose cache answers for no test', async () => {
    const inPackage = Object.entries(RUNNERS['node:test'].files).map(([name, text]) => [
      `packages/price/${name}`,
      text,
    ]);
    const project = new Repository({
      ...Object.fromEntries(inPackage),
      '.gitignore': 'node_modules\n.turbo\n',
      'package.json': { name: 'all', packageManager: 'npm@10.0.0', workspaces: ['packages/*'] },
      'packages/price/package.json': { name: 'price', scripts: { test: 'node --test' } },
      'turbo.json': { tasks: { test: {} } },
    });
    project.edit('packages/price/price.cjs', 'floor', 'ceil');
    await project.start('--refactor', '--test', `TURBO_TELEMETRY_DISABLED=1 ${turbo()} run test`);
    project.write({ 'other.js': '' });
    expect((await project.checks()).checks[0]).toMatchObject({
      status: 'met',
      tests: { counts: { passing: 2 } },
    });
  });
});

test("the project's own Jest reporter goes on working", async () => {
  const reporter =
    "module.exports = class { onRunComplete() { require('fs').writeFileSync('node_modules/said', ''); } };";
  const settings = { scripts: { test: 'jest' }, jest: { reporters: ['<rootDir>/reporter.js'] } };
  const project = projectFor({
    files: { ...RUNNERS.Jest.files, 'package.json': settings, 'reporter.js': reporter },
  });
  expect((await project.start()).tests.total).toBe(4);
  expect(project.has('node_modules/said')).toBe(true);
});

test.each([
  [
    'node --test',
    'a.test.js',
    "require('node:test')('a', () => require('node:assert').doesNotMatch(JSON.stringify(process.env), /goalpost-run-|ELECTRON_RUN/));",
  ],
  [
    'python -m unittest',
    'test_a.py',
    "import os, sys, unittest\nclass A(unittest.TestCase):\n    def test_a(self): self.assertEqual(('goalpost-run-' in str(os.environ), sys.own), (False, 1))\n",
  ],
])("the tests of %s have the user's own environment", async (command, file, text) => {
  const project = new Repository({ [file]: text, 'site/sitecustomize.py': 'import sys\nsys.own = 1\n' });
  const env = { ...withTool(pytest).env, ELECTRON_RUN_AS_NODE: '1', PYTHONPATH: 'site' };
  expect((await project.start('--test', command, { env })).tests).toMatchObject({ total: 1, targets: [] });
});

test.each(['make test', 'python3 -m no_such_runner'])(
  '%s, whose runner is not installed, is refused',
  async (command) => {
    const project = new Repository({ Makefile: 'test:\n\tno-such-runner --all\n' });
    expect((await project.goalpost('start', 'x', '--test', command)).err).toContain('is not installed');
  },
);

test('a task that began with no result for each test is held to each, once there are', async () => {
  const { files, target, skip, fix } = RUNNERS.unittest;
  const project = projectFor({ files });
  const { env } = withTool(pytest);
  const command = 'env ${HIDE:+-u PYTHONPATH} python -m unittest discover -s tests';
  expect((await project.start('--test', command, { env: { ...env, HIDE: '1' } })).tests.whole_command).toBe(
    true,
  );
  project.edit(target.file, ...skip);
  project.edit('price.py', /$/, '# A comment.');
  expect((await project.checks({ env })).verdict).toBe('unmet');

  project.edit(...fix);
  expect((await project.checks({ env })).verdict).toBe('met');
});

test('a test that did not build at the start cannot be deleted', async () => {
  const project = projectFor({
    files: {
      ...RUNNERS.Cargo.files,
      'src/price.rs': '',
      'tests/all.rs': '#[test]\nfn old() {}\n#[test]\nfn new() { price::new(); }\n',
    },
  });
  expect((await project.start(withTool(cargo))).tests.whole_command).toBe(true);
  project.write({ 'src/price.rs': '// A comment.\n', 'tests/all.rs': '#[test]\nfn old() {}\n' });
  expect((await project.checks(withTool(cargo))).verdict).toBe('unmet');

  project.git('checkout', 'tests');
  project.edit('src/lib.rs', /$/, 'pub fn new() {}\n');
  expect((await project.checks(withTool(cargo))).verdict).toBe('met');
});

describe('a test within source', () => {
  const RUST = RUNNERS.Cargo.files;
  const halfOf = (body) => `pub fn half(n: i32) -> i32 { ${body} }\n`;
  const NEW_TESTS =
    '#[cfg(test)]\nmod tests {\n    #[test]\n    fn half() { assert_eq!(super::half(3), 2); }\n}\n';
  const documented = (name, body, ...examples) =>
    `def ${name}(n):\n${examples.length > 0 ? `    """\n${examples.join('')}    """\n` : ''}    return ${body}\n`;
  const example = (call, value) => `    >>> ${call}\n    ${value}\n`;
  const PYTHON = {
    'pytest.ini': '[pytest]\naddopts = --doctest-modules\n',
    'test_a.py': 'def test_a(): pass\n',
    'price.py': documented('half', 'n // 2'),
  };

  test.each([
    [
      'a fix with an inline test',
      cargo,
      { ...RUST, 'src/price.rs': halfOf('n / 2') },
      { 'src/price.rs': halfOf('(n + 1) / 2') + NEW_TESTS },
      'met',
    ],
    [
      'an inline test of what already works',
      cargo,
      { ...RUST, 'src/price.rs': halfOf('(n + 1) / 2') },
      { 'src/price.rs': halfOf('(1 + n) / 2') + NEW_TESTS },
      'unmet',
    ],
    [
      'a new module with its tests',
      cargo,
      { ...RUST, 'src/price.rs': '' },
      { 'src/lib.rs': 'pub mod price;\npub mod more;\n', 'src/more.rs': halfOf('(n + 1) / 2') + NEW_TESTS },
      'met',
    ],
    [
      'a new module whose test needs none of it',
      cargo,
      { ...RUST, 'src/price.rs': '' },
      {
        'src/lib.rs': 'pub mod price;\npub mod more;\n',
        'src/more.rs': `${halfOf('n')}#[test]\nfn empty() {}\n`,
      },
      'unmet',
    ],
    [
      'a fix with a first doctest',
      pytest,
      PYTHON,
      { 'price.py': documented('half', '(n + 1) // 2', example('half(3)', 2)) },
      'met',
    ],
    [
      'a doctest of what already works',
      pytest,
      PYTHON,
      { 'price.py': documented('half', 'n >> 1', example('half(4)', 2)) },
      'unmet',
    ],
    [
      'a new function with a doctest',
      pytest,
      PYTHON,
      { 'price.py': PYTHON['price.py'] + documented('twice', '2 * n', example('twice(1)', 2)) },
      'met',
    ],
  ])('%s', async (_work, tool, before, after, verdict) => {
    const project = new Repository({ '.gitignore': '', ...before, 'tests/old.rs': '#[test]\nfn old() {}\n' });
    await project.start(withTool(tool));
    project.write(after);
    expect((await project.checks(withTool(tool))).verdict).toBe(verdict);
  });
});
