// Two tasks as 3da8f6e stored them, with log format 3, pinned files, an acceptance and receipts of tests.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.mjs';
import released from './3da8f6e.json';

const STORED = join(import.meta.dirname, '3da8f6e');

function storedRepository() {
  const folder = Folder.copyOf(join(STORED, 'start'));
  folder.commitAtFixedTime('.');
  folder.write(Folder.copyOf(join(STORED, 'end')).contents());
  return folder;
}

test.each(released.answers)('$args answers as it did', async ({ args, code, output }) => {
  const folder = storedRepository();
  const result = await folder.goalpost(...args, '--format', 'json');
  expect(JSON.parse(result.out.replaceAll(folder.root, '<root>'))).toMatchObject(output);
  expect(result.code).toBe(code);
});

test('they have no error or warning', async () => {
  expect((await storedRepository().goalpost('check', '--strict')).code).toBe(0);
});

test('the active task and its consent still hold', async () => {
  const folder = storedRepository();
  const key = createHash('sha256').update(folder.path('.git')).digest('hex').slice(0, 24);
  const stored = JSON.stringify(released.userFolder)
    .replaceAll('<root>', folder.root)
    .replaceAll('<repository>', key);
  const env = { XDG_DATA_HOME: new Folder(JSON.parse(stored)).root };
  folder.write({ 'other/goal.json': { goal_statement: 'Another.', dimensions: ['work'] } });
  expect((await folder.goalpost('checks', '--format', 'json', { env })).json().verdict).toBe('met');
});
