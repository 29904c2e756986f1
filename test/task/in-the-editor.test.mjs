// What the editor's pages and lenses are told of a task.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { startedProject, TASK, TESTS } from '../support/task.mjs';

const ask = async (project, name, args) =>
  (await run(newWorkspace(), name, { topic: project.path(TASK), ...args })).result;

test('Put Back restores the pinned text with the line ends that the file has, and keeps a copy', async () => {
  const project = await startedProject();
  const pinned = project.read(TESTS);
  project.write({ [TESTS]: 'mine\r\n' });
  const { kept } = await ask(project, 'putBack', { file: TESTS });
  expect(project.read(TESTS)).toBe(pinned.replaceAll('\n', '\r\n'));
  expect(readFileSync(kept, 'utf8')).toBe('mine\r\n');

  project.remove(TESTS);
  await ask(project, 'putBack', { file: TESTS });
  expect(project.read(TESTS)).toBe(pinned);
  await expect(ask(project, 'putBack', { file: '../outside.js' })).rejects.toThrow('no file of the project');
});

test('of a manifest, only the test settings go back', async () => {
  const project = await startedProject();
  project.write({ 'package.json': { scripts: { test: 'true' }, dependencies: { left: '1' } } });
  await ask(project, 'putBack', { file: 'package.json' });
  expect(project.json('package.json')).toEqual({
    scripts: { test: 'node --test' },
    dependencies: { left: '1' },
  });
});

test('a test is compared with what was accepted for it, and another with the start', async () => {
  const project = await startedProject();
  project.changeTax();
  await project.goalpost('accept', 'tax', '--rationale', 'x');
  expect((await ask(project, 'pinnedText', { file: TESTS, name: 'tax' })).text).toContain('110');
  expect((await ask(project, 'pinnedText', { file: TESTS, name: 'half' })).text).toContain('120');
});

test('Accept is refused once the code is no longer what the page showed', async () => {
  const project = await startedProject();
  project.changeTax();
  await project.checks();
  const { code: shown } = await ask(project, 'taskPage');
  project.edit(TESTS, 'assert.equal(price.tax(100), 110);', '');
  await expect(ask(project, 'accept', { rationale: 'x', shown })).rejects.toThrow('just changed');
});

test('lenses mark a target on its line, and a file that differs from the start', async () => {
  const project = await startedProject();
  const marksOf = async (text) =>
    (await ask(project, 'testLenses', { file: project.path(TESTS), text })).lenses.map(
      ({ line, words }) => `${line} ${words}`,
    );
  const text = project.read(TESTS);
  expect(await marksOf(text.replaceAll('\n', '\r\n'))).toEqual([
    '6 Target of the task: ? not decided on this code',
  ]);
  expect(await marksOf(`//\n${text}`)).toEqual([
    '0 Changed since the task began',
    '7 Target of the task: ? not decided on this code',
  ]);
});
