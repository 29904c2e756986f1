// The editor that the tests share. Opening a window costs more than most tests do, so they share that too.
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { test as baseTest } from 'vitest';
import { startCodeServer } from '../../scripts/tools/code-server.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { EditorWindow, launchBrowser } from '../../scripts/tools/window.mjs';
import { NOW } from './documents.mjs';

const SETTINGS = {
  'window.dialogStyle': 'custom',
  'editor.autoClosingBrackets': 'never',
  'editor.autoClosingQuotes': 'never',
  'editor.autoSurround': 'never',
  // A lens is drawn only while it is in view, and the results would cover the last one.
  'testing.automaticallyOpenTestResults': 'neverOpen',
  // On a busy machine, the pointer rests long enough for a tooltip to cover what is clicked next.
  'workbench.hover.delay': 600_000,
  // The browser draws without a graphics card, so all that moves costs time.
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'workbench.reduceMotion': 'on',
};

const bindToCommands = (key, ...commands) => ({ key, command: 'runCommands', args: { commands } });
const KEYBINDINGS = [
  bindToCommands(
    'ctrl+alt+1',
    'workbench.action.closeQuickOpen',

    'testing.clearTestResults',
    'workbench.action.files.saveFiles',
    'workbench.action.closeAllGroups',
    'workbench.action.closePanel',
    'goalpost.goals.focus',
  ),
  bindToCommands('ctrl+alt+2', 'notifications.clearAll', 'workbench.files.action.focusFilesExplorer'),
];

function moveContents(from, to) {
  for (const name of readdirSync(from)) renameSync(join(from, name), join(to, name));
}

class TestEditor {
  /** The folder that the window shows. A test's files are moved into it. */
  #workspace;

  constructor(browser) {
    this.browser = browser;
    this.home = realpathSync(mkdtempSync(join(tmpdir(), 'goalpost-editor-')));
    /** First on the editor's path, for a test to put stand-ins in. */
    this.programs = join(this.home, 'programs');
    mkdirSync(this.programs);
  }

  async start({ settings, ...options } = {}) {
    this.server = await startCodeServer({
      home: this.home,
      // Without VSCODE_CLI, the editor takes its path from a login shell instead.
      env: { GOALPOST_NOW: NOW, PATH: this.programs + delimiter + process.env.PATH, VSCODE_CLI: '1' },
      settings: { ...SETTINGS, ...settings },
      keybindings: KEYBINDINGS,
      ...options,
    });
  }

  async stop() {
    await this.closeWindow();
    await this.server?.stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Shows the folder in the window that is open, and opens one if none is. */
  async open(folder, file) {
    if (!this.window) return this.openNewWindow(folder, file);
    this.#moveIn(folder);
    if (file) await this.window.openFile(file);
    return this.window;
  }

  /** For a test of what happens as the extension starts. */
  async openNewWindow(folder, file) {
    await this.closeWindow();
    this.#workspace = mkdtempSync(join(this.home, 'workspace-'));
    this.#moveIn(folder);
    const address = this.server.address(folder.root, file ? { openFile: folder.path(file) } : {});
    this.window = await EditorWindow.open(this.browser, address);
    return this.window;
  }

  #moveIn(folder) {
    moveContents(folder.root, this.#workspace);
    folder.root = this.#workspace;
  }

  async closeWindow() {
    await this.window?.close();
    this.window = undefined;
  }

  /** Leaves the window empty, and the extension knowing of no goal. */
  async clear() {
    const { window } = this;
    await window.page.locator('.statusbar').click({ position: { x: 600, y: 10 } });
    await window.keys.press('Control+Alt+1');
    await window.page.locator('.tabs-container .tab').first().waitFor({ state: 'detached' });
    await window.page.locator('.sidebar .title-label', { hasText: 'Goalpost' }).waitFor();
    moveContents(this.#workspace, mkdtempSync(join(this.home, 'used-')));
    await window.button('New Research Goal').waitFor();
    rmSync(join(this.home, 'data/goalpost'), { recursive: true, force: true });
    for (const name of readdirSync(this.programs)) rmSync(join(this.programs, name));
    await window.keys.press('Control+Alt+2');
    await window.page.locator('.explorer-viewlet').waitFor();
  }

  /** A test that fails leaves a screenshot in .cache/, and nothing for the next test to trip over. */
  async finish(task) {
    if (task.result.state === 'fail') return this.#abandonWindow(task);
    try {
      await this.clear();
    } catch (error) {
      await this.#abandonWindow(task);
      throw error;
    }
  }

  async #abandonWindow(task) {
    await this.window?.page.screenshot({ path: join(ROOT, `.cache/failed-${task.id}.png`) });
    await this.closeWindow();
  }
}

const inWorker = (fixture) => [fixture, { scope: 'worker' }];

export const test = baseTest.extend({
  // eslint-disable-next-line no-empty-pattern -- Vitest reads a fixture's needs from this pattern.
  browser: inWorker(async ({}, use) => {
    const browser = await launchBrowser();
    await use(browser);
    await browser.close();
  }),

  sharedEditor: inWorker(async ({ browser }, use) => {
    const editor = new TestEditor(browser);
    await editor.start();
    await use(editor);
    await editor.stop();
  }),

  async editor({ sharedEditor, task }, use) {
    await use(sharedEditor);
    await sharedEditor.finish(task);
  },

  /** Starts an editor for this test alone, with other options than the shared one's. */
  async startEditor({ browser }, use) {
    const editor = new TestEditor(browser);
    await use((options) => editor.start(options).then(() => editor));
    await editor.stop();
  },
});
