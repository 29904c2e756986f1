import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withEagerModules } from '../../scripts/eager-modules.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';

test.each([
  ['var a=w((e,m)=>{m.x=1}),b=w(e=>{});', 'var a=w((function(e,m){m.x=1})),b=w((function(e){}));'],
  ['var a=w(async e=>{await e});', 'var a=w(async e=>{await e});'],
  ['var a=w(e=>e);', 'var a=w(e=>e);'],
  ['class A{f(){var a=w(()=>{this.x})}}', 'class A{f(){var a=w(()=>{this.x})}}'],
])('%s becomes %s', (code, expected) => {
  expect(withEagerModules(code)).toBe(expected);
});

test("it still recognises the bundler's wrappers", () => {
  const bundle = readFileSync(join(ROOT, 'dist/plugin/program/lib/ajv.js'), 'utf8');
  expect(bundle.match(/=\w+\(\(function\(/g).length).toBeGreaterThan(50);
});
