// What the editor's pages and lenses are told of a task.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { run } from '../../server/src/engine/run';
import { newWorkspace } from '../support/engine.mjs';
import { serve } from '../support/server.mjs';
import {
  HALF_TEST,
  priceProject,
  startedProject,
  TASK,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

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
  expect((await ask(project, 'pinnedText', { file: TESTS, names: ['tax'] })).text).toContain('110');
  expect((await ask(project, 'pinnedText', { file: TESTS, names: ['half'] })).text).toContain('120');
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
  expect(await marksOf(text.replaceAll('\n', '\r\n'))).toEqual(['6 Target of the task: ✗ still open']);
  expect(await marksOf(`//\n${text}`)).toEqual([
    '0 Changed since the task began',
    '7 Target of the task: ✗ still open',
  ]);
});

describe('Put Back, where another test of the file was accepted,', () => {
  const FREE = "test('free', () => {\n  assert.equal(price.tax(0), 0);\n});\n";
  const NEW = "test('new', () => {});\n";

  async function withTaxAccepted(free) {
    const project = await startedProject({ [TESTS]: testFile(TAX_TEST, FREE, HALF_TEST) });
    project.fix();
    project.changeTax();
    project.edit(TESTS, FREE, free + NEW);
    await project.goalpost('accept', 'tax', '--rationale', 'x');
    return project;
  }

  test('takes back that test alone', async () => {
    const project = await withTaxAccepted(FREE.replace('0), 0', '0), 10'));
    expect(await ask(project, 'putBack', { file: TESTS, names: ['free'] })).toMatchObject({
      whole_file: false,
    });
    expect(project.read(TESTS)).toBe(testFile(TAX_TEST.replace('120', '110'), FREE, NEW, HALF_TEST));
  });

  test('brings back one that was deleted, and keeps the accepted one', async () => {
    const project = await withTaxAccepted('');
    expect(await ask(project, 'putBack', { file: TESTS, names: ['free'] })).toMatchObject({
      whole_file: true,
    });
    expect(project.read(TESTS)).toBe(testFile(TAX_TEST.replace('120', '110'), FREE, HALF_TEST));
  });

  test('is refused where the accepted edit cannot be told from the rest', async () => {
    const tax = `const TAXED = 120;\n${TAX_TEST.replace('120', 'TAXED')}`;
    const project = await startedProject({ [TESTS]: testFile(tax, FREE, HALF_TEST) });
    project.changeTax();
    project.edit(TESTS, FREE, '');
    await project.goalpost('accept', 'tax', '--rationale', 'x');

    const before = project.read(TESTS);
    await expect(ask(project, 'putBack', { file: TESTS, names: ['free'] })).rejects.toThrow(
      'accepted or claimed for tax',
    );
    expect(project.read(TESTS)).toBe(before);
  });
});

describe('while a file of the code has unsaved edits', () => {
  async function provedInEditor() {
    const project = await startedProject();
    project.fix();
    await project.goalpost('prove');

    const client = await serve(project, [], { options: { extension: true } });
    const request = (operation, args) =>
      client.request('goalpost/run', { operation, args: { topic: project.path(TASK), ...args } });
    const edit = (...names) =>
      client.notify('goalpost/unsaved', { paths: names.map((name) => project.path(name)) });
    return { project, client, request, edit };
  }

  test('no screen says met, and each does again once they are undone', async () => {
    const { request, edit } = await provedInEditor();
    const screens = async () => [
      (await request('taskPage')).screen.headline,
      (await request('audit')).screen.headline,
      (await request('activeTasks')).result.tasks[0].headline,
      (await request('topics')).result.topics[0].verdict,
    ];

    await edit('price.js');
    expect(await screens()).toEqual(['UNKNOWN', 'MAY BE OUT OF DATE', 'UNKNOWN', 'unknown']);
    expect((await request('taskPage')).report.join()).toContain('but price.js has unsaved edits');

    await edit(`${TASK}/goals/lineage.jsonl`, '.git/COMMIT_EDITMSG', '../elsewhere.js');
    expect(await screens()).toEqual(['MET', 'met 1/1', 'MET', 'met']);
  });

  test('the same holds of a file that any editor has sent the text of', async () => {
    const { project, client, request } = await provedInEditor();
    await client.open(project.path('package.json'), '{}');
    expect((await request('taskPage')).screen.headline).toBe('UNKNOWN');
  });

  test('no receipt is written, and nothing is put back under them', async () => {
    const { project, request, edit } = await provedInEditor();
    project.changeTax();
    await edit(TESTS);
    const before = project.contents();

    expect(await request('prove')).toMatchObject({ reason: 'unsaved' });
    expect(await request('putBack', { file: TESTS })).toMatchObject({ reason: 'unsaved' });
    expect(project.contents()).toEqual(before);
  });
});

test('of two repositories, the task at hand is that of the file with focus', async () => {
  const first = await startedProject();
  const second = await startedProject();
  const idle = priceProject();
  const workspace = newWorkspace().choose({ roots: [first.root, second.root, idle.root] });
  const near = async (file) =>
    (await run(workspace, 'activeTasks', { near: file })).result.nearby.map(({ topic }) => topic);

  expect(await near(second.path('price.js'))).toEqual([second.path(TASK)]);
  expect(await near(idle.path('price.js'))).toEqual([]);
  expect(await near(undefined)).toEqual([first.path(TASK), second.path(TASK)]);
});
