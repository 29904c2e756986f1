import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { confineHost } from '../../server/src/adapters/mcp/confinement';
import { NODE_HOST } from '../../server/src/base/host/host';
import { Folder } from '../support/folder.mjs';

test.each([
  ['creates', (host, path) => host.create(path('link/new.json'), '')],
  ['replaces', (host, path) => host.swap(path('link/theirs.json'), 'theirs', '')],
  ['moves out', (host, path) => host.move(path('ours.json'), path('link/new.json'))],
  ['moves in', (host, path) => host.move(path('link/theirs.json'), path('new.json'))],
])('the server %s nothing through a link that leads outside its folder', (_, write) => {
  const inside = new Folder({ 'ours.json': 'ours' });
  const outside = new Folder({ 'theirs.json': 'theirs' });
  symlinkSync(outside.root, inside.path('link'));

  expect(() => write(confineHost(NODE_HOST, inside.root), (name) => inside.path(name))).toThrow('is outside');
  expect(outside.contents()).toEqual({ 'theirs.json': 'theirs' });
});
