// Redraws docs/images by driving the packaged extension in a real editor, on the examples.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startCodeServer } from './tools/code-server.mjs';
import { copyExamples } from './tools/examples.mjs';
import { packageQuietly, ROOT } from './tools/shell.mjs';

const NOW = '2026-12-25T12:00:00Z';
const GOAL = 'reports/library-heating/goal.json';
/** Arguments: a theme, Dark, Light or Contrast; a folder other than the manual's; and one scene to draw alone. */
const [THEME = 'Dark', IMAGES = join(ROOT, 'docs/images'), ONLY] = process.argv.slice(2);
const SETTINGS = {
  'window.dialogStyle': 'custom',
  'workbench.colorTheme': THEME === 'Contrast' ? 'Default High Contrast' : `Default ${THEME} Modern`,
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'editor.autoClosingQuotes': 'never',
  'editor.stickyScroll.enabled': false,
  'breadcrumbs.enabled': false,
  'files.hotExit': 'off',
};

const TASK_SCENES = ['task', 'review'];

/** One fix, and one change to what an old test expects. */
function changePrices(folder) {
  const edit = (name, from, to) =>
    writeFileSync(join(folder, name), readFileSync(join(folder, name), 'utf8').replace(from, to));
  edit('price.js', 'floor', 'ceil');
  edit('price.js', '1.2', '1.1');
  edit('test/price.test.js', '120', '110');
}

/** The example's plan, with one step proved and one claimed. */
async function runCart(window, folder) {
  await window.command('View: Close Primary Side Bar');
  await window.clickLens('Start Task');
  for (const title of ['1/2', '2/2', 'Which failing tests']) {
    await window.prompt(title);
    await window.keys.press('Enter');
  }
  await window.webview.locator('.ready').first().waitFor();
  const cart = join(folder, 'cart/cart.js');
  for (const name of ['price', 'tax']) {
    const answer = new RegExp(`// (.*)\\n(export function ${name}.*\\n {2}return ).*;`);
    writeFileSync(cart, readFileSync(cart, 'utf8').replace(answer, '$2$1;'));
    await window.clickLens('Prove Step');
    await window.webview.locator('.proved', { hasText: name }).first().waitFor();
  }
  await window.command('Notifications: Clear All Notifications');
}

const SCENES = {
  async steps(window, folder) {
    await runCart(window, folder);
    await window.webview.locator('.proved', { hasText: 'tax' }).click();
    await window.webview.getByText('rounds the tax').waitFor();
    await window.lens('on earlier code').waitFor({ state: 'detached' });
  },

  async front(window) {
    await window.command('View: Close Primary Side Bar');
    await window.openFile('valid.plan.json');
    await window.clickLens('Show Graph');
    await window.webview.locator('.outcome').waitFor();
    await window.openFile(GOAL);
    await window.select('regulation');
    await window.keys.insertText('regulaton');
    await window.lens('draft of').waitFor();
    await window.keys.press('Escape');
    await window.keys.press('Alt+F8');
    await window.page.locator('.marker-widget', { hasText: 'Did you mean' }).waitFor();
  },

  async task(window, folder) {
    await window.command('View: Close Primary Side Bar');
    await window.openFile('price.test.js');
    await window.command('Goalpost: Start Task');
    await window.answer('1/2', 'Halves round up');
    await window.prompt('2/2');
    await window.keys.press('Enter');
    await window.prompt('Which failing tests');
    await window.keys.press('Enter');
    await window.webview.getByText('NOT MET').waitFor();
    changePrices(folder);
    await window.webview.getByRole('button', { name: 'Run Tests' }).click();
    await window.webview.getByText('Needs your decision').waitFor();
    await window.lens('Accept').waitFor();
    await window.command('Notifications: Clear All Notifications');
  },
  async review(window, folder) {
    changePrices(folder);
    await window.command('View: Close Primary Side Bar');
    await window.command('Goalpost: Review Branch');
    await window.button('Run').click();
    await window.webview.getByText(/NEEDS YOU/).waitFor();
    await window.webview.getByRole('button', { name: 'Compare', exact: true }).first().click();
    await window.page.locator('.monaco-diff-editor').waitFor();
    await window.command('Notifications: Clear All Notifications');
  },

  async goal(window) {
    await window.command('View: Close Primary Side Bar');
    await window.command('Goalpost: Show Topic');
    await window.webview.locator('h1').waitFor();
    await window.select('"checks"');
    await window.keys.press('ArrowRight');
    for (let line = 0; line < 22; line++) await window.keys.press('Control+ArrowDown');
  },
  async receipt(window) {
    await window.command('View: Close Primary Side Bar');
    await window.clickLens('Prove');
    await window.button('Run Once').click();
    await window.webview.getByText('The receipt is intact').waitFor();
    await window.command('Notifications: Clear All Notifications');
  },
  async membership(window) {
    await window.command('View: Close Primary Side Bar');
    await window.openFile('notes.md');
    await window.hover('urn:mif:');
  },
  async page(window) {
    await window.showGoalpostViews();
    await window.clickLens('Update');
    await window.webview.locator('.stale-list input').first().click();
    // The editor learns a moment later that a page was clicked.
    await window.page.locator('.editor-group-container.active .tab', { hasText: 'Topic' }).waitFor();
    await window.command('Notifications: Clear All Notifications');
    await window.command('View: Toggle Maximize Editor Group');
    await window.webview.locator('.stale-list').waitFor();
  },
  async plan(window) {
    await window.command('View: Close Primary Side Bar');
    await window.openFile('broken.plan.json');
    await window.clickLens('Show Graph');
    await window.webview.locator('.competing').first().waitFor();
  },
  async reshape(window) {
    await window.command('View: Close Primary Side Bar');
    await window.select('funding');
    await window.keys.insertText('funding", "comfort');
    await window.clickLens('Reshape');
    await window.prompt('→');
  },
};

packageQuietly();
// Its library may only just have been installed.
const { EditorWindow, launchBrowser } = await import('./tools/window.mjs');
const home = mkdtempSync(join(tmpdir(), 'goalpost-'));
const server = await startCodeServer({ home, settings: SETTINGS, env: { GOALPOST_NOW: NOW } });
const browser = await launchBrowser();
try {
  mkdirSync(IMAGES, { recursive: true });
  for (const [name, stage] of Object.entries(SCENES).filter(([each]) => each === (ONLY ?? each))) {
    const folder = join(home, name, 'examples');
    const isOfTask = TASK_SCENES.includes(name);
    copyExamples(folder, isOfTask ? 'task' : '.');
    const file = isOfTask
      ? 'price.js'
      : ({ receipt: 'software/goal.json', steps: 'cart/cart.plan.json' }[name] ?? GOAL);
    const window = await EditorWindow.open(
      browser,
      server.address(folder, { openFile: join(folder, file) }),
      { width: 1200, height: 660 },
    );
    await (
      isOfTask
        ? window.page.locator('.view-lines', { hasText: 'half' })
        : window.lens(name === 'steps' ? 'Start Task' : 'Prove')
    ).waitFor();
    await stage(window, folder);
    // Away from anything with a tooltip. Then hovers and panels fade in.
    await window.page.mouse.move(0, 0);
    await window.page.waitForTimeout(1500);
    await window.page.screenshot({ path: join(IMAGES, `${name}.png`) });
    await window.close();
  }
} finally {
  await browser.close();
  await server.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
