// A task from start to finish, in the packaged extension.
import { expect } from 'vitest';
import { test } from '../support/editor.mjs';
import { AGENT, priceProject, TASK, TESTS } from '../support/task.mjs';

test('start, an agent disputes and changes a test, the person accepts, proves and finishes', async ({
  editor,
}) => {
  const project = priceProject();
  const window = await editor.openNewWindow(project, TESTS);
  const page = () => window.webview.locator('main').innerText();
  const press = (label) => window.webview.getByRole('button', { name: label, exact: true }).first().click();
  const statusBar = window.page.locator('.statusbar-item', { hasText: 'Halves round up' });

  await expect.poll(window.text).toContain('half');
  await window.command('Goalpost: Start Task');
  await window.answer('1/2', 'Halves round up');
  await window.prompt('2/2');
  expect(await window.page.locator('.quick-input-box input:visible').inputValue()).toBe('npm test');
  await window.keys.press('Enter');
  await expect.poll(page).toMatch(/Must be fixed \(1\)\s+half/);
  await expect.poll(window.lenses).toContain('Target of the task');

  project.fix();
  project.changeTax();
  await project.goalpost('dispute', '--reason', 'Is <b>this</b> so?', AGENT);
  await expect.poll(window.lenses).toContain('Changed since the task began');
  await expect.poll(page).toContain('Is <b>this</b> so?');
  await press('Dismiss');
  await expect.poll(page).not.toContain('A question');

  await press('Run Tests');
  await expect.poll(page).toMatch(/NEEDS YOU[^]*− assert.equal\(price.tax\(100\), 120\)/);
  await expect.poll(() => statusBar.innerText()).toContain('needs you');
  await press('Compare');
  await expect.poll(window.tabs).toContain('as the task holds it');
  await press('Accept');
  await window.answer('Accept tax', 'The rate fell');
  await expect.poll(page).toContain('✓ MET');

  await press('Prove');
  await expect.poll(page).toContain('Show Receipt');
  const passing = project.read('price.js');
  project.write({ 'price.js': '' });
  await expect.poll(page).toContain('? UNKNOWN');
  await expect.poll(() => statusBar.innerText()).toContain('unknown');

  project.write({ 'price.js': passing });
  await window.reload();
  await expect.poll(() => statusBar.innerText()).toContain('✓ met');
  await statusBar.click();
  await press('Finish');
  await expect.poll(page).toContain('FINISHED');
  expect(project.read(`${TASK}/goals/lineage.jsonl`)).toContain('"as":"met"');
  await statusBar.waitFor({ state: 'detached' });
});

test('an unsaved edit is saved before the checks run, and a goal that is partly decided does not look passed', async ({
  editor,
}) => {
  const project = priceProject();
  project.fix();
  await project.goalpost('init', 'goal', '--command', 'node --test');
  const goal = project.json('goal/goal.json');
  goal.completion_condition.checks.push({ id: 'read', assertion: 'It reads well.' });
  project.write({ 'goal/goal.json': goal });
  await project.goalpost('judge', 'read', '--met', '--basis', 'It does');
  const window = await editor.open(project, 'price.js');
  const icons = (state) => window.page.locator(`.test-explorer .codicon-testing-${state}-icon`).count();
  const runAll = async () => {
    await window.command('Test: Run All Tests');
    await window.button('Run Once').click();
  };

  await window.command('Testing: Focus on Test Explorer View');
  await window.treeRow('unknown 1/2').waitFor();
  await runAll();
  await window.treeRow('met 2/2').locator('.codicon-testing-passed-icon').waitFor();
  project.write({ 'more.js': '' });
  await window.treeRow('unknown 1/2').locator('.codicon-testing-error-icon').waitFor();

  await window.select('ceil');
  await window.keys.insertText('floor');
  await runAll();
  await window.treeRow('unmet 1/2').waitFor();
  expect(await icons('failed')).toBeGreaterThan(0);
});
