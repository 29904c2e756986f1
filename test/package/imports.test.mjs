import { expect, test } from 'vitest';
import { importProblems } from '../../scripts/tools/import-graph.mjs';

function problemsOf(files) {
  const texts = Object.entries(files).map(([name, text]) => [`server/src/${name}.ts`, text]);
  return importProblems(new Map(texts));
}

test('an import of an earlier layer is no problem', () => {
  expect(problemsOf({ 'proof/a': "import { b } from '../json/b';", 'json/b': '' })).toEqual([]);
});

test.each([
  ['a later layer', { 'json/a': "import '../proof/b';", 'proof/b': '' }, 'proof/ comes after json/'],
  ['a folder that is not listed', { 'new/a': "import '../json/b';", 'json/b': '' }, 'not a listed layer'],
  [
    'another operation',
    { 'operations/goal/a': "import './b';", 'operations/goal/b': '' },
    'one operation never imports another',
  ],
  [
    'a circle, of types too',
    { 'json/a': "import './b';", 'json/b': "import type { A } from './a';" },
    'An import circle',
  ],
])('lint refuses an import of %s', (_, files, problem) => {
  expect(problemsOf(files)).toEqual([expect.stringContaining(problem)]);
});
