import { expect, test } from 'vitest';
import { importProblems } from '../../scripts/tools/import-graph.mjs';

function problemsOf(files) {
  const texts = Object.entries(files).map(([name, text]) => [`server/src/${name}.ts`, text]);
  return importProblems(new Map(texts));
}

test.each([
  ['an earlier layer', { 'goal/a': "import { b } from '../base/json/b';", 'base/json/b': '' }],
  ['a kind, by the list of kinds', { 'kinds/all': "import './task/b';", 'kinds/task/b': '' }],
])('lint allows an import of %s', (_, files) => {
  expect(problemsOf(files)).toEqual([]);
});

test.each([
  [
    'a later layer',
    { 'base/json/a': "import '../../goal/b';", 'goal/b': '' },
    'goal/ comes after base/json/',
  ],
  [
    'a kind, by another',
    { 'kinds/task/a': "import '../research/b';", 'kinds/research/b': '' },
    'only kinds/all.ts',
  ],
  [
    'a kind, by the guard',
    { 'guard/a': "import '../kinds/task/b';", 'kinds/task/b': '' },
    'only kinds/all.ts',
  ],
  ['a goal, by change/', { 'change/a': "import '../goal/b';", 'goal/b': '' }, 'goal/ comes after change/'],
  ['a folder that is not listed', { 'new/a': "import '../core/b';", 'core/b': '' }, 'not a listed layer'],
  [
    'another operation',
    { 'goal/operations/a': "import './b';", 'goal/operations/b': '' },
    'one operation never imports another',
  ],
  [
    'a circle, of types too',
    { 'core/a': "import './b';", 'core/b': "import type { A } from './a';" },
    'An import circle',
  ],
])('lint refuses an import of %s', (_, files, problem) => {
  expect(problemsOf(files)).toEqual([expect.stringContaining(problem)]);
});
