import { expect } from 'vitest';
import { checking, finding, goal, OLD, urn } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { GOAL, idOf, TestTopic } from '../support/engine.mjs';
import { Folder } from '../support/folder.mjs';

const findingPath = (name) => `reports/t/findings/${name}.json`;
const focusedRow = (window) =>
  window.webview
    .locator('body')
    .evaluate(({ ownerDocument: page }) => page.hasFocus() && page.activeElement.ariaLabel);

test('the stale list is worked down by keyboard, follows the disk, and outlasts a reload', async ({
  editor,
}) => {
  const topic = new TestTopic({
    [findingPath('e')]: finding('e', 'cost', { at: OLD, title: '<img src=x> **e**' }),
    [findingPath('f')]: finding('f', 'risk', { at: OLD }),
  });
  const window = await editor.open(topic, GOAL);
  await window.clickLens('Update');
  const page = () => window.webview.locator('main').innerText();
  await expect
    .poll(page)
    .toMatch(/Decide whether to move[^]*3 findings to re-verify[^]*<img src=x> \*\*e\*\*/);

  await window.webview.locator('.stale-list input').first().click();
  for (const key of ['ArrowDown', 'Space', 's']) await window.keys.press(key);
  await window.answer('Verify 2 findings of t: basis', 'Both sources still say so.');
  await expect.poll(page).toContain('1 finding to re-verify');
  expect(topic.json(findingPath('e')).extensions.harness.verification.verdict_basis).toBe(
    'Both sources still say so.',
  );
  await expect.poll(() => focusedRow(window)).toBe('Title of f');
  await window.keys.press('x');
  await window.answer('Exclude “Title of f” of t', 'Out of scope.');
  await expect.poll(page).not.toContain('finding to re-verify');

  await window.reload();
  await expect.poll(page).toContain('Decide whether to move');
  topic.write({ [findingPath('g')]: finding('g', 'risk', { at: OLD }) });
  await expect.poll(page).toContain('Title of g');

  // The buttons go on from the row that last had focus.
  for (const name of ['h', 'i']) topic.write({ [findingPath(name)]: finding(name, 'risk', { at: OLD }) });
  await expect.poll(page).toContain('3 findings to re-verify');
  await window.webview.locator('.stale-list input').nth(1).dblclick();
  for (const name of ['h', 'i']) {
    await window.webview.getByRole('button', { name: 'Survived' }).click();
    await window.message('the verdict “survived”');
    await window.answer(`Title of ${name}`, 'It stands.');
    await expect.poll(page).not.toContain(`Title of ${name}`);
  }
});

test('a key pressed the moment the page has focus does not send the next one into goal.json', async ({
  editor,
}) => {
  const names = ['e', 'f', 'g'];
  const topic = new TestTopic(
    Object.fromEntries(names.map((name) => [findingPath(name), finding(name, 'risk', { at: OLD })])),
  );
  const window = await editor.open(topic, GOAL);
  await window.clickLens('Update');
  for (const [row, name] of names.entries()) {
    await window.webview.getByLabel(`Title of ${name}`).waitFor();
    await window.select('risk');
    await window.page
      .locator('.editor-group-container.active .tab.active', { hasText: 'goal.json' })
      .waitFor();
    await window.webview.getByLabel(`Title of ${name}`).press('s');
    await window.answer(`Title of ${name}`, 'It stands.');
    await expect.poll(() => focusedRow(window), { timeout: 15000 }).toBe(`Title of ${names[row + 1] ?? 'b'}`);
  }
});

test('a command acts on the page that has focus, and Compare runs from older to newer', async ({
  editor,
}) => {
  const topic = new TestTopic({
    'reports/u/goal.json': goal(['law']),
    'reports/u/findings/z.json': finding('z', 'law'),
  });
  await topic.goalpost('reshape', 'reports/u', '--add-dimension', 'cost', '--rationale', 'Cost matters.');
  const older = idOf(goal(['law']));
  const newer = idOf(goal(['law', 'cost']));
  const window = await editor.open(topic, findingPath('a'));
  await window.showGoalpostViews();
  const topics = window.page.locator('.sidebar .monaco-list-row[aria-level="1"]');
  // The button shows only under the pointer, and a redraw puts a new row there that is not hovered.
  await topics
    .filter({ has: window.page.getByText('u', { exact: true }) })
    .getByLabel('Show Topic')
    .dispatchEvent('click');
  await window.webview.locator('h1').click();
  await window.command('Goalpost: Exclude Finding');
  await window.choose('u: exclude which finding?', 'Title of z');
  await window.answer('of u', 'Not ours.');
  await expect.poll(() => topic.read('reports/u/goals/lineage.jsonl')).toContain(urn('z'));
  expect(topic.has('reports/t/goals')).toBe(false);

  await window.command('Goalpost: Compare Versions');
  await window.choose('u: compare which', newer);
  await window.choose('with', older);
  await expect
    .poll(() => window.webview.locator('#comparison').innerText())
    .toMatch(new RegExp(`${older} → ${newer}\\s+dimensions: added cost`));
});

test('a fix in another file is saved, a double click reshapes once, and a touched file keeps the rationale', async ({
  editor,
}) => {
  const topic = new TestTopic();
  await topic.run('snapshot');
  const window = await editor.open(topic, GOAL);
  await expect.poll(window.lenses).toContain('current');
  await window.select('risk');
  await window.keys.insertText('weather');
  await expect.poll(window.lenses).toContain('draft of');
  await window.quickFix('weather', 'Declare "weather"');
  await expect.poll(() => topic.json('harness.config.json').dimensions).toContain('weather');
  await window.openFile('goal.json');
  await window.lens('weather: gap').waitFor();
  await window.lens('Reshape').dblclick();
  await window.prompt('1 gap (weather)');
  await window.accept();
  await window.message('Why is the goal');
  topic.write({
    [findingPath('w')]: finding('w', 'weather'),
    'harness.config.json': { ...topic.json('harness.config.json'), name: 'x' },
  });
  await window.lens('weather: 1 member').waitFor();
  await window.answer('', 'Storms matter.');
  await window.button('Try Again').click();
  await expect.poll(window.dialog).toContain('0 gap');
  await window.button('Reshape').click();
  // The file is written a moment before the edited tab is made to show it.
  await expect.poll(window.notifications).toContain('Reshaped');
  expect(topic.json(GOAL).revision.rationale).toBe('Storms matter.');
});

test('the first click on the tour opens our tour', async ({ editor }) => {
  const window = await editor.openNewWindow(new Folder());
  await window.showGoalpostViews();
  await window.page.getByText('Take the tour').click();
  await expect
    .poll(() => window.page.locator('.gettingStartedSlideDetails').innerText())
    .toContain('Get started with Goalpost');
});

test('a task has no empty pane, and a version that was restamped in place is not called the first', async ({
  editor,
}) => {
  const [first, second] = ['true exits 0', 'test 1 exits 0'].map((built) => checking({ built }));
  const folder = new Folder({ 'task/goal.json': first });
  await folder.goalpost('snapshot', 'task');
  const window = await editor.open(folder, 'task/goal.json');
  await window.command('Goalpost: Show Topic');
  const texts = (selector) => () => window.webview.locator(selector).allInnerTexts();
  await expect.poll(texts('h2')).toEqual(['Checks', 'History']);
  folder.write({ 'task/goal.json': { ...second, version: idOf(second) } });
  await expect.poll(texts('#history p')).toEqual(['No rationale is recorded.', 'The first version.']);
});

test('ticks last from page to page, and a verdict after a reload is for the row that had focus', async ({
  editor,
}) => {
  const names = Array.from({ length: 129 }, (_, at) => `s${String(at).padStart(3, '0')}`);
  const topic = new TestTopic(
    Object.fromEntries(names.map((name) => [findingPath(name), finding(name, 'cost', { at: OLD })])),
  );
  const window = await editor.open(topic, GOAL);
  const page = () => window.webview.locator('main').innerText();
  const button = (name) => window.webview.getByRole('button', { name, exact: true });
  await window.clickLens('Update');
  await expect.poll(page).toContain('1–100 of 130');
  expect(await button('Survived').isDisabled()).toBe(true);

  await window.webview.getByLabel('Title of s003').click();
  await button('Next').click();
  await window.webview.getByLabel('Title of s110').click();
  await button('Previous').click();
  await expect.poll(page).toMatch(/For 2 ticked[^]*1–100 of 130/);
  await button('Survived').click();
  await window.answer('Verify 2 findings', 'They stand.');
  await expect.poll(page).toContain('of 128');

  await window.webview.getByLabel('Title of s060').dblclick();
  await expect.poll(page).toContain('For “Title of s060”');
  await window.reload();
  await button('Survived').click();
  await window.answer('Title of s060', 'It stands.');
  await expect.poll(page).toContain('of 127');
});
