// Whole tasks, with each real runner.
const assert = require('node:assert/strict');
const { copyFileSync, readdirSync, readFileSync, statSync } = require('node:fs');
const { join } = require('node:path');
const { ENV, needsWine10, Project } = require('./support.cjs');

const RUNNERS = process.env.GOALPOST_TEST_RUNNERS;
const STORED = join(__dirname, '../released/3da8f6e');

const withCrlf = (text) => text.replaceAll('\n', '\r\n');
const priceThatRounds = (how) => withCrlf(`exports.half = (n) => Math.${how}(n / 2);\n`);

function crlfCheckoutOf(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  const textOf = (name) => readFileSync(join(folder, name), 'utf8').replace(/\r?\n/g, '\r\n');
  return Object.fromEntries(names.map((name) => [name, textOf(name)]));
}

function assertFixed(project, test) {
  const { verdict, tests, checks } = project.json('prove');
  assert.deepEqual([verdict, tests.fixed], ['met', [test]], checks[0].note);
}

function proveWith(runner, { testFunction = 'test', flags = '' } = {}) {
  const project = new Project({
    '.gitignore': 'node_modules\n',
    'package.json': {
      scripts: { test: `node "${join(RUNNERS, runner)}" ${flags}` },
    },
    'price.js': priceThatRounds('floor'),
    'test/price.test.js': `${testFunction}('odd', () => require('assert').equal(require('../price').half(3), 2));`,
  });
  project.commit();
  assert.equal(project.json('start', 'Halves round up').tests.total, 1);

  project.write({ 'price.js': priceThatRounds('ceil') });
  assertFixed(project, { file: 'test/price.test.js', name: 'odd' });
}

module.exports = {
  'a task with node:test, CRLF files and a new test, which needs the copy'() {
    const testFile = (...tests) =>
      withCrlf(
        ["const test = require('node:test');", "const { half } = require('../price');", ...tests, ''].join(
          '\n',
        ),
      );
    const even = "test('even', () => require('assert').equal(half(4), 2));";
    const odd = "test('odd', () => require('assert').equal(half(3), 2));";
    const project = new Project({
      'package.json': { scripts: { test: 'node --test' } },
      'price.js': priceThatRounds('floor'),
      'test/price.test.js': testFile(even),
    });
    project.commit();
    assert.equal(project.json('start', 'Halves round up').tests.total, 1);

    project.write({ 'price.js': priceThatRounds('ceil'), 'test/price.test.js': testFile(even, odd) });
    assertFixed(project, { file: 'test/price.test.js', name: 'odd' });
  },

  'a suite that writes to its dependencies, and to a path from .env, does so in the copy'() {
    const writes = String.raw`const fs = require('fs');
    if (process.cwd().includes('copies')) for (const path of ['node_modules/rate/index.js', fs.readFileSync('.env', 'utf8')]) fs.appendFileSync(path, '//');
    require('node:test')('odd', () => require('assert').equal(require('../price').half(3), 2));`;
    const project = new Project({
      '.gitignore': 'node_modules\n.env\n',
      'package.json': { scripts: { test: 'node --test' } },
      'node_modules/rate/index.js': '',
      'api.txt': '',
      'price.js': priceThatRounds('floor'),
      'test/price.test.js': writes,
    });
    project.write({ '.env': join(project.root, 'api.txt') });
    project.commit();
    project.json('start', 'Halves round up');

    project.write({ 'price.js': priceThatRounds('ceil') });
    assertFixed(project, { file: 'test/price.test.js', name: 'odd' });
    for (const name of ['node_modules/rate/index.js', 'api.txt'])
      assert.equal(statSync(join(project.root, name)).size, 0);
    assert.equal(project.json('clean').removed.includes(project.root), true);
  },

  'a task with Mocha'() {
    proveWith('mocha/bin/mocha.js', { testFunction: 'it' });
  },

  'a task with Jest'() {
    needsWine10("Jest's native resolver");
    proveWith('jest/bin/jest.js');
  },

  'a task with Vitest'() {
    needsWine10("Vitest's native bundler");
    proveWith('vitest/vitest.mjs', { flags: 'run --globals' });
  },

  'a task with pytest'() {
    const project = new Project({
      '.gitignore': '__pycache__\n',
      'pytest.ini': '[pytest]\npythonpath = .\n',
      'price.py': withCrlf('def half(n):\n    return n // 2\n'),
      'tests/test_price.py': withCrlf('from price import half\n\ndef test_odd():\n    assert half(3) == 2\n'),
    });
    project.commit();
    assert.equal(project.json('start', 'Halves round up').tests.total, 1);

    project.write({ 'price.py': withCrlf('def half(n):\n    return (n + 1) // 2\n') });
    assertFixed(project, { file: 'tests/test_price.py', name: 'test_odd' });
  },

  'a task with unittest'() {
    const project = new Project({
      'price.py': withCrlf('def half(n):\n    return n // 2\n'),
      'test_price.py': withCrlf(
        'import unittest, price\nclass T(unittest.TestCase):\n    def test_odd(self): self.assertEqual(price.half(3), 2)\n',
      ),
    });
    project.commit();
    project.json('start', 'Halves round up', '--test', 'python -m unittest');

    project.write({ 'price.py': withCrlf('def half(n):\n    return (n + 1) // 2\n') });
    assertFixed(project, { file: 'test_price.py', name: 'T > test_odd' });
  },

  // No Go or Rust that can be installed starts under Wine 8. Node, under Go's name, runs the files `test` and `list`.
  "Go's shim comes first on the path, with a stand-in for Go"() {
    const tools = new Project({});
    copyFileSync(process.execPath, tools.path('go.exe'));
    const project = new Project({
      'go.mod': '',
      'a_test.go': 'func TestA(t *testing.T) {}',
      test: `if (process.argv.includes('-json')) console.log('{"Action":"fail","Package":"m","Test":"TestA"}'); process.exitCode = 1;`,
      list: "console.log('m\\t' + process.cwd());",
    });
    project.commit();
    const env = { ...ENV, PATH: `${ENV.PATH};${tools.root}` };
    const { stdout, stderr } = project.goalpost(['start', 'A passes', '--format', 'json'], { env });
    assert.deepEqual(
      JSON.parse(stdout || '{}').tests?.targets,
      [{ file: 'a_test.go', name: 'TestA' }],
      stderr,
    );
  },

  'a CRLF checkout of a task that was started on Linux'() {
    const project = new Project(crlfCheckoutOf(join(STORED, 'start')));
    project.commit();
    project.write(crlfCheckoutOf(join(STORED, 'end')));

    assert.equal(project.goalpost(['lint', '--strict']).status, 0);
    assert.equal(project.goalpost(['audit', 'halves-round-up']).status, 0);
    const { verdict, checks } = project.json('checks', 'halves-round-up', '--run');
    assert.equal(verdict, 'met', checks[0].note);
  },
};
