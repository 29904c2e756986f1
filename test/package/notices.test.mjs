import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { noticesFor } from '../../scripts/notices.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { Folder } from '../support/folder.mjs';

test("the notices have Graphviz's and Expat's licences", () => {
  const notices = readFileSync(join(ROOT, 'dist/plugin/THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices).toMatch(/Graphviz\.[^]*Eclipse Public License[^]*Expat\.[^]*Permission is hereby granted/);
});

test('a bundled package with no licence text fails the build', () => {
  const folder = new Folder({ 'node_modules/bare/package.json': { name: 'bare' } });
  expect(() => noticesFor([folder.path('node_modules/bare/index.js')])).toThrow('no licence text');
});
