// A suite of many files for each runner. A test notes in a log that its file ran, and checks one value of the source.
import { join } from 'node:path';
import { go, pytest, testRunners } from '../../scripts/tools/programs.mjs';

const quote = JSON.stringify;

/** `tests` has, by name, the value that the test wants, or "skip". */
function javascript(command, head = '', ending = 'js') {
  const line = ([name, wanted]) =>
    `it${wanted === 'skip' ? '.skip' : ''}('${name}', () => assert.equal(values.${name}, ${quote(wanted)}));\n`;
  return {
    command,
    files: { 'package.json': '{}' },
    source: (values) => ({ 'values.cjs': `module.exports = ${quote(values)};\n` }),
    testFile: (file, tests, log) => ({
      [`test/${file}.test.${ending}`]: `${head}const assert = require('assert'), values = require('../values.cjs');
it('runs', () => require('fs').appendFileSync(${quote(log)}, '.'));\n${Object.entries(tests).map(line).join('')}`,
    }),
  };
}

function python(module) {
  const line = ([name, wanted]) =>
    `    def test_${name}(self): ${wanted === 'skip' ? "self.skipTest('')" : `self.assertEqual(values.get('${name}'), ${wanted})`}\n`;
  return {
    command: () => `${join(pytest(), '../python')} -m ${module}`,
    files: { '.gitignore': '.pytest_cache\n' },
    source: (values) => ({ 'source.py': `values = ${quote(values)}\n` }),
    testFile: (file, tests, log) => ({
      [`test_${file}.py`]: `import unittest, pathlib\nfrom source import values\nclass T(unittest.TestCase):
    def test_runs(self):\n        with open(${quote(log)}, 'a') as log: log.write('.')\n${Object.entries(tests).map(line).join('')}`,
    }),
  };
}

const goLine = ([name, wanted]) =>
  `func Test_${name}(t *testing.T) { ${wanted === 'skip' ? 't.Skip()' : `if m.Values["${name}"] != ${wanted} { t.Fail() }`} }\n`;
const binary = (name) => join(testRunners(), '.bin', name);

export const COUNTED_SUITES = {
  'node:test': javascript(() => 'node --test', "const { it } = require('node:test');\n"),
  Jest: javascript(() => binary('jest')),
  Vitest: javascript(() => `${binary('vitest')} run --globals --no-cache`),
  Mocha: javascript(() => binary('mocha')),
  pytest: python('pytest'),
  unittest: python('unittest'),
  Go: {
    command: () =>
      `PATH=$PATH:${join(go(), '..')} CGO_ENABLED=0 GOCACHE=${join(go(), '../../cache')} go test -trimpath ./...`,
    files: { 'go.mod': 'module m\n\ngo 1.20\n' },
    source: (values) => ({ 'm.go': `package m\n\nvar Values = map[string]int${quote(values)}\n` }),
    testFile: (file, tests, log) => ({
      [`${file}/a_test.go`]: `package ${file}\nimport ("m"; "os"; "testing")\nvar _ = m.Values
func Test_runs_${file}(t *testing.T) { f, _ := os.OpenFile(${quote(log)}, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); f.WriteString(".") }\n${Object.entries(tests).map(goLine).join('')}`,
    }),
  },
};
