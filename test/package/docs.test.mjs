import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { commandReference } from '../../server/src/engine/reference';
import { Folder } from '../support/folder.mjs';
import { manual } from '../../server/src/engine/manual';

const read = (name) => readFileSync(join(ROOT, name), 'utf8');

test('docs/rules.md is what `npm run docs` writes', () => expect(read('docs/rules.md')).toBe(manual()));

test('so is docs/commands.md', () => expect(read('docs/commands.md')).toBe(commandReference()));

test.each([
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
])('the links in %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return (
        !existsSync(join(ROOT, target)) ||
        (anchor && !new RegExp(`^#+ ${anchor.replaceAll('-', '.')}$`, 'im').test(read(target)))
      );
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the reference has every flag that --help has', async () => {
  const common = ['--format', '--now', '--dry-run', '--governor', '--active', '--help'];
  for (const entry of commandReference().split('\n## ').slice(1)) {
    const words = /^`([a-z -]+?)(?: [[<]|`)/.exec(entry)[1].split(' ');
    const { out } = await new Folder().goalpost(...words, '--help');
    const flags = out.match(/(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
    expect(flags.filter((flag) => !common.includes(flag) && !entry.includes(`- \`${flag}`))).toEqual([]);
  }
});
