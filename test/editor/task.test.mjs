// A task from start to finish, in the packaged extension.
import { cpSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { cargo } from '../../scripts/tools/programs.mjs';
import { test } from '../support/editor.mjs';
import { Folder } from '../support/folder.mjs';
import {
  AGENT,
  countingCommand,
  HALF_TEST,
  priceProject,
  Repository,
  TASK,
  TAX_TEST,
  testFile,
  TESTS,
} from '../support/task.mjs';

const pageOf = (window) => () => window.webview.locator('main').innerText();
const pressIn = (window) => (label) =>
  window.webview.getByRole('button', { name: label, exact: true }).first().click();
const statusOf = (window) => async () =>
  (await window.page.locator('.statusbar').innerText()).replace(/\s+/g, ' ');

test('start, an agent disputes and changes a test, the person accepts, proves and finishes', async ({
  editor,
}) => {
  const project = priceProject();
  const window = await editor.openNewWindow(project, TESTS);
  const page = pageOf(window);
  const press = pressIn(window);
  const statusBar = window.page.locator('.statusbar-item', { hasText: 'Halves round up' });

  await expect.poll(window.text).toContain('half');
  await window.command('Goalpost: Start Task');
  await window.answer('1/2', 'Halves round up');
  await window.prompt('2/2');
  expect(await window.page.locator('.quick-input-box input:visible').inputValue()).toBe('npm test');
  await window.keys.press('Enter');
  await window.prompt('Which failing tests');
  await window.keys.press('Enter');
  await expect.poll(page).toMatch(/NOT MET[^]*Open\s+half/);
  await expect.poll(window.lenses).toContain('Target of the task');

  project.fix();
  project.changeTax();
  await project.goalpost('dispute', '--reason', 'Is <b>this</b> so?', AGENT);
  await expect.poll(window.lenses).toContain('Changed since the task began');
  await expect.poll(page).toContain('Is <b>this</b> so?');
  await press('Dismiss');
  await expect.poll(page).not.toContain('Disputed');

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

/** Runs the command with the editor's own user's folder, in a folder of the workspace. */
function asEditorsUser(editor, root, ...args) {
  return Folder.prototype.goalpost.call({ root }, ...args, {
    env: { XDG_DATA_HOME: join(editor.home, 'data') },
  });
}

test('nothing looks met over unsaved code, and a receipt that is proved again shows the new one', async ({
  editor,
}) => {
  const project = priceProject();
  const window = await editor.open(project, 'price.js');
  await asEditorsUser(editor, project.root, 'start', 'Halves round up');
  project.fix();
  await asEditorsUser(editor, project.root, 'prove');
  await window.command('Testing: Focus on Test Explorer View');
  await window.treeRow('met 1/1').locator('.codicon-testing-passed-icon').waitFor();
  await window.command('Goalpost: Show Receipt');
  await expect.poll(pageOf(window)).toContain('✓ met 1/1');

  await window.select('1.2');
  await window.keys.insertText('1.20');
  await expect.poll(statusOf(window)).toContain('? unknown: Halves');
  await expect.poll(pageOf(window)).toMatch(/MAY BE OUT OF DATE[^]*price.js has unsaved edits/);
  await window.treeRow('unknown 0/1').waitFor();
  await window.page
    .locator('.test-explorer .codicon-testing-passed-icon')
    .first()
    .waitFor({ state: 'detached' });

  await pressIn(window)('Prove Again');
  await expect.poll(pageOf(window)).toMatch(/✓ met 1\/1[^]*It is current/);

  await window.command('Goalpost: Finish Task');
  await window.treeRow('halves-round-up').waitFor({ state: 'detached' });
});

test('Run Tests shows progress and runs once for two clicks, and Put Back keeps what was accepted', async ({
  editor,
}) => {
  const free = "test('free', () => {\n  assert.equal(price.tax(0), 0);\n});\n";
  const project = priceProject({ [TESTS]: testFile(TAX_TEST, free, HALF_TEST) });
  const gate = new Folder({ open: '' });
  const { command, runs } = countingCommand(
    `until [ -e ${gate.path('open')} ]; do sleep 0.1; done; node --test`,
  );
  const window = await editor.open(project, TESTS);
  await asEditorsUser(editor, project.root, 'start', 'Halves round up', '--test', command);
  await expect.poll(statusOf(window)).toContain('not met');
  await window.command('Goalpost: Show Task');

  project.fix();
  gate.remove('open');
  const before = runs();
  await pressIn(window)('Run Tests');
  await expect.poll(window.notifications).toMatch(/Cancel.*Running the tests, (?:[2-9]|\d\d) s/);
  await pressIn(window)('Run Tests');
  gate.write({ open: '' });
  await expect.poll(pageOf(window)).toContain('✓ MET');
  await expect.poll(window.notifications).not.toContain('Running the tests');
  // One decision: in place, and the pair in the copy.
  expect(runs() - before).toBe(3);

  project.changeTax();
  project.edit(TESTS, '0), 0', '0), 10');
  await asEditorsUser(editor, project.root, 'accept', 'tax', '--rationale', 'The rate fell');
  await pressIn(window)('Run Tests');
  await expect.poll(pageOf(window)).toMatch(/Changed test\s+free/);
  await pressIn(window)('Put Back');
  await window.button('Put Back').click();
  await expect
    .poll(() => project.read(TESTS))
    .toBe(testFile(TAX_TEST.replace('120', '110'), free, HALF_TEST));

  await window.command('Goalpost: Start Task');
  await expect.poll(window.dialog).toContain('“Halves round up” is still open');
  await window.button('Abandon It').click();
  await window.prompt('1/2');
  await window.keys.press('Escape');
});

test('of two repositories, the status bar and Finish Task go by the file with focus', async ({ editor }) => {
  const both = new Folder();
  for (const name of ['first', 'second'])
    cpSync(priceProject({ [`${name}.js`]: '' }).root, both.path(name), { recursive: true });
  const window = await editor.open(both);
  for (const name of ['first', 'second'])
    await asEditorsUser(editor, both.path(name), 'start', `In the ${name}`);

  await window.openFile('first.js');
  await expect.poll(statusOf(window)).toContain('In the first');
  await window.openFile('second.js');
  await expect.poll(statusOf(window)).toContain('In the second');

  await window.command('Goalpost: Finish Task');
  await window.choose('in-the-second is not known', 'Abandon it');
  await expect.poll(statusOf(window)).not.toContain('In the');
  expect(both.has('first/.goalpost/in-the-first/goals/lineage.jsonl')).toBe(false);
});

test('the page hears of a guard that is installed from the palette, which stays in the home of the editor', async ({
  editor,
}) => {
  const project = priceProject();
  const window = await editor.open(project, 'price.js');
  await asEditorsUser(editor, project.root, 'start', 'Halves round up');
  await expect.poll(statusOf(window)).toContain('not met');
  await window.command('Goalpost: Show Task');
  await expect.poll(pageOf(window)).toContain('Agents');

  await window.command('Goalpost: Guard Agents');
  await window.choose('Guard Agents', 'Guard: Copilot CLI');
  await expect.poll(pageOf(window)).toContain('Copilot CLI is guarded');
  expect(readdirSync(join(editor.home, '.copilot/hooks'))).toEqual(['goalpost.json']);
});

test('a test within Rust source has its lens, and Put Back leaves the work around it', async ({ editor }) => {
  const source =
    'pub fn half(n: i32) -> i32 { n / 2 }\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn half() {\n        assert_eq!(super::half(3), 2);\n    }\n}\n';
  const project = new Repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "price"\nversion = "0.1.0"\n',
    'src/lib.rs': source,
  });
  const window = await editor.open(project, 'src/lib.rs');
  await asEditorsUser(
    editor,
    project.root,
    'start',
    'Halves round up',
    '--test',
    `PATH=$PATH:${dirname(cargo())} cargo test`,
  );
  await window.lens('still open').waitFor();

  const work = source.replace('n / 2', 'n >> 1');
  project.write({ 'src/lib.rs': work.replace('#[test]', '#[test]\n    #[ignore]') });
  await window.command('Goalpost: Show Task');
  await pressIn(window)('Run Tests');
  await expect.poll(pageOf(window)).toMatch(/tests > half \(src\/lib.rs:7\)[^]*\+ #\[ignore\]/);
  await window.lens('Accept').waitFor();
  await pressIn(window)('Put Back');
  await window.button('Put Back').click();
  await expect.poll(() => project.read('src/lib.rs')).toBe(work);
});
