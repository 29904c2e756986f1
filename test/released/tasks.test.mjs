// Two tasks as 3da8f6e stored them, with log format 3, pinned files, an acceptance and receipts of tests.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { agentIn } from '../support/agent.mjs';
import { Folder } from '../support/folder.mjs';
import { withoutRemovedFields } from '../support/released.mjs';
import guarded from './1ac8d8c.json';
import released from './3da8f6e.json';
import owed from './4d3edca.json';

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
  expect(JSON.parse(result.out.replaceAll(folder.root, '<root>'))).toMatchObject(
    withoutRemovedFields(output),
  );
  expect(result.code).toBe(code);
});

test('they have no error or warning', async () => {
  expect((await storedRepository().goalpost('lint', '--strict')).code).toBe(0);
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

test('a turn that 1ac8d8c began goes on, held to the task and the consent that it stored', () => {
  const folder = Folder.copyOf(join(STORED, 'start'));
  folder.commitAtFixedTime('.');
  folder.write({
    '.goalpost/tidy/goal.json': readFileSync(join(STORED, 'end/.goalpost/tidy/goal.json')),
    'price.js': '',
  });
  const data = new Folder();
  data.write(
    JSON.parse(
      JSON.stringify(guarded.userFolder).replaceAll('<root>', folder.root).replaceAll('<data>', data.root),
    ),
  );
  expect(agentIn(folder, { env: { XDG_DATA_HOME: data.root } }).stop().reason).toContain('Broken: tax');
});

test('the hooks that 1ac8d8c installed are known as ours', async () => {
  const home = new Folder({ 'hooks.json': guarded.codexHooks });
  await home.goalpost('agents', '--remove', 'codex', { env: { CODEX_HOME: home.root, HOME: home.root } });
  expect(home.json('hooks.json')).toEqual({});
});

test('work that 4d3edca left owed is decided, and the task that an agent abandoned holds a new conversation', () => {
  const folder = Folder.copyOf(join(STORED, 'start'));
  folder.commitAtFixedTime('.');
  folder.write({ ...owed.project, 'price.js': '' });
  const data = new Folder();
  const stored = JSON.stringify(owed.userFolder)
    .replaceAll('<root>', folder.root)
    .replaceAll('<data>', data.root)
    .replaceAll('<repository>', createHash('sha256').update(folder.path('.git')).digest('hex').slice(0, 24));
  data.write(JSON.parse(stored));

  const env = { XDG_DATA_HOME: data.root };
  const background = { background_tasks: [{ id: 'b', type: 'shell' }] };
  expect(agentIn(folder, { env }).stop(false, background).reason).toContain('Broken: tax');
  expect(agentIn(folder, { env, session: 's-2' }).start()).toContain('Your task: Keep prices');
});
