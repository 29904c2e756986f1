import { expect } from 'vitest';
import { checking, json } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';
import { Project } from '../support/project.mjs';

const icons = (window, state) => () =>
  window.page.locator(`.testing-run-glyph.codicon-testing-${state}-icon`).count();

test('from an empty folder through an unmet check, a finding, a judgement and Prove, to an audit after a reshape', async ({
  editor,
}) => {
  const folder = new Folder();
  const name = 'reports/move/goal.json';
  const window = await editor.open(folder);
  await window.command('Goalpost: New Goal');
  await window.answer('1/3', '../outside');
  await window.message('inside the workspace');
  await window.answer('1/3', 'reports/move');
  await window.answer('2/3', 'Decide whether to move.');
  await window.answer('3/3', 'R&D');
  await window.message('cannot be a dimension');
  await window.answer('3/3', 'Cost');
  await expect.poll(window.lenses).toMatch(/✗ unmet 0\/1 \| Prove.*✗ 0 of 1/);
  await expect.poll(icons(window, 'failed')).toBe(1);

  await window.select('"checks": [');
  await window.keys.insertText('"checks": [{ "id": "worth_it", "assertion": "Moving pays." },');
  await window.keys.press('ControlOrMeta+s');
  await expect.poll(() => folder.read(name)).toContain('worth_it');
  await expect.poll(window.lenses).toContain('current');
  const first = idOf(folder.read(name));

  await window.addFinding('cost', 'Rent is low');
  await window.openFile('goal.json');
  await expect.poll(window.lenses).toContain('✓ 1 of 1');
  await window.clickLens('Judge');
  await window.choose('is it met?', 'Met');
  await window.answer('basis', 'The rent settles it.');
  await window.choose('findings', 'Rent is low');
  await window.accept();
  await expect.poll(window.lenses).toContain('✓ met 2/2');
  await expect.poll(icons(window, 'passed')).toBe(2);
  await window.clickLens('Prove');
  await window.webview.getByText('The receipt is intact.').waitFor();
  await expect.poll(window.lenses).toContain('receipt: met 2/2 on 2026-06-01');

  await window.select('"cost"');
  await window.keys.insertText('"cost", "risk"');
  await window.command('Goalpost: Reshape Goal');
  await window.prompt('1 gap');
  await window.accept();
  await window.type('Why is the goal', 'Risk matters.');
  await expect.poll(() => folder.json(name).supersedes).toBe(first);
  await window.showGoalpostViews();
  await expect.poll(window.tree).toContain(`${first}met 2/2 on 2026-06-01`);
  expect((await folder.goalpost('audit', 'reports/move', first, '--format', 'json')).json()).toMatchObject({
    intact: true,
    verdict: 'met',
    changed: [],
  });
});

test('checks are tests, and a command asks before it runs and can be cancelled', async ({ editor }) => {
  const topic = new TestTopic({
    [GOAL]: checking({
      few: 'goalpost count prints >= 9',
      quick: 'touch ran exits 0',
      slow: 'touch began; sleep 200 exits 0',
    }),
  });
  topic.write({ '.gitignore': 'ran\nbegan\n' });
  topic.commit();
  const window = await editor.open(topic, GOAL);
  await window.page.locator('.testing-run-glyph').first().waitFor();
  await window.command('Testing: Focus on Test Explorer View');
  await window.command('Test: Run All Tests');
  await expect.poll(window.dialog).toContain('$ touch ran $ touch began; sleep 200');
  expect(topic.has('ran')).toBe(false);
  await window.button('Run Once').click();
  await expect.poll(() => topic.has('began')).toBe(true);
  await window.command('Test: Cancel Test Run');

  await expect.poll(window.lenses).toMatch(/✗ 3 of 9.*✓ exit 0.*\? cancelled/);
});

test('a pass stops being shown when an agent changes the code, and returns when the code does', async ({
  editor,
}) => {
  const project = await Project.proved({ 'src/deep/value.txt': '1' });
  const window = await editor.open(project, 'goal/goal.json');
  await expect.poll(window.lenses).toContain('✓ met 1/1');
  await expect.poll(icons(window, 'passed')).toBe(1);

  project.write({ 'src/deep/value.txt': '2' });
  await expect.poll(window.lenses).toMatch(/\? unknown 0\/1.*the code changed since/);
  await expect.poll(icons(window, 'passed')).toBe(0);

  project.git('checkout', '.');
  await expect.poll(window.lenses).toContain('✓ met 1/1');
});

test('typing while an agent writes gives two drafts and a choice, and Restore asks', async ({ editor }) => {
  const topic = new TestTopic();
  await topic.run('snapshot');
  const window = await editor.open(topic, GOAL);
  const original = topic.read(GOAL);
  await expect.poll(window.lenses).toContain('current');
  await window.select('move');
  await window.keys.insertText('wait');
  await expect.poll(window.lenses).toContain('draft of');
  topic.write({ [GOAL]: json({ ...topic.json(GOAL), dimensions: ['law'] }) });
  await expect.poll(window.lenses).toContain('two drafts');
  await window.reload();
  await window.lens('Compare and Choose').waitFor();
  await window.command('Goalpost: Restore Goal');
  await window.choose('Two drafts', 'on disk');
  await expect.poll(window.dialog).toContain('dimensions: added law');
  await window.button('Restore').click();
  await expect.poll(() => topic.read(GOAL)).toBe(original);
  await expect.poll(window.lenses).toContain('current');
  await expect.poll(window.notifications).toContain('What it replaced is kept in');
});
