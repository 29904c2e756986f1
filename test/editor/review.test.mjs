// Review Branch, and the questions of Start Task, in the packaged extension.
import { expect } from 'vitest';
import { test } from '../support/editor.mjs';
import { HALF_TEST, priceProject, TASK, TAX_TEST, testFile, TESTS } from '../support/task.mjs';

const pageOf = (window) => () => window.webview.locator('main').innerText();

test('a branch with no task is reviewed, with its changed test as a diff, and the page outlasts a reload', async ({
  editor,
}) => {
  const project = priceProject();
  project.fix();
  project.changeTax();
  const window = await editor.openNewWindow(project, 'price.js');
  const page = pageOf(window);

  await expect.poll(window.text).toContain('half');
  await window.command('Goalpost: Review Branch');
  await expect.poll(window.dialog).toContain('npm test');
  await window.button('Run').click();
  await expect.poll(page).toMatch(/NEEDS YOU[^]*− assert.equal\(price.tax\(100\), 120\)[^]*Fixed\s+half/);
  await window.webview.getByRole('button', { name: 'Compare', exact: true }).first().click();
  await expect.poll(window.tabs).toContain('the base ↔ now');
  await expect.poll(window.text).toContain('120');
  expect(project.has('.goalpost')).toBe(false);

  await window.reload();
  await expect.poll(page).toContain('NEEDS YOU');
  project.edit('price.js', 'ceil', 'floor');
  await expect.poll(page).toContain('has not been run on this code');
});

test("Start Task asks which failures are the task's, and remembers the rest", async ({ editor }) => {
  const project = priceProject({
    [TESTS]: testFile(TAX_TEST, HALF_TEST, "test('old', () => assert.fail());\n"),
  });
  const window = await editor.open(project, 'price.js');
  await window.command('Goalpost: Start Task');
  await window.answer('1/2', 'Halves round up');
  await window.prompt('2/2');
  await window.keys.press('Enter');
  await window.prompt('Which failing tests');
  await window.page.locator('.quick-input-list .monaco-list-row', { hasText: 'old' }).click();
  await window.button('OK').click();
  await window.choose('Remember the 1 other', 'For every task');

  await expect.poll(pageOf(window)).toMatch(/NOT MET[^]*Open\s+half[^]*1 known failure/);
  const known = [`old (${TESTS})`];
  expect(project.json('goalpost.config.json').tests.knownFailures).toEqual(known);
  expect(project.json(`${TASK}/goal.json`).tests.known_failures).toEqual(known);
});
