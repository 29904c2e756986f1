// Drives a real VS Code window, for the editor tests and the screenshots.
import { chromium as playwright } from 'playwright-core';
import { chromium } from './programs.mjs';

export function launchBrowser() {
  return playwright.launch({
    executablePath: chromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

export class EditorWindow {
  static async open(browser, url, viewport = { width: 1360, height: 820 }) {
    const context = await browser.newContext({
      viewport,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    await page.goto(url);
    await page.locator('.monaco-workbench .statusbar').waitFor();
    return new EditorWindow(page);
  }

  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
    this.webview = page.frameLocator('iframe.webview:visible').frameLocator('#active-frame');
  }

  async #texts(selector) {
    return (await this.page.locator(selector).allInnerTexts())
      .map((text) => text.replace(/\s+/g, ' ').trim())
      .join(' | ');
  }

  lenses = () => this.#texts('.codelens-decoration:visible');
  problems = () => this.#texts('.markers-panel .monaco-list-row');
  hoverText = () => this.#texts('.monaco-hover:visible');
  notifications = () => this.#texts('.notification-toast');
  dialog = () => this.#texts('.monaco-dialog-box');
  promptTitle = () => this.#texts('.quick-input-title:visible');
  text = () => this.#texts('.editor-instance .view-lines');
  tree = () => this.#texts('.sidebar .monaco-list-row');

  activeTab = () => this.#texts('.editor-group-container.active .tab.active');
  tabs = () => this.#texts('.tabs-container .tab');
  position = () => this.#texts('[id="status.editor.selection"]');
  clipboard = () => this.page.evaluate('navigator.clipboard.readText()');

  button(label) {
    return this.page
      .getByRole('button', { name: label, exact: true })
      .and(this.page.locator('.monaco-button'));
  }

  /** VS Code rebinds a lens's command a moment after it redraws, and a click before then finds none. */
  async clickLens(title) {
    await this.lens(title).waitFor();
    // The editor may have scrolled by a few pixels, which leaves the top lens under the breadcrumbs.
    const { x, y } = await this.page
      .locator('.editor-instance', { has: this.lens(title) })
      .first()
      .boundingBox();
    await this.page.mouse.move(x + 40, y + 40);
    await this.page.mouse.wheel(0, -120);
    await this.page.waitForTimeout(1500);
    await this.lens(title).click();
  }

  lens(title) {
    return this.page.locator('.codelens-decoration a:visible', { hasText: title }).first();
  }

  row(text) {
    return this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first();
  }

  treeRow(text) {
    return this.page.locator('.sidebar .monaco-list-row', { hasText: text }).first();
  }

  async #quickOpen(typed, label) {
    await this.keys.press('F1');
    const input = this.page.locator('.quick-input-box input:visible');
    // An open palette does not notice commands that appear after it was filtered.
    for (let tries = 0; tries < 30; tries++) {
      await input.fill(typed);
      const exact = this.page
        .locator('.quick-input-list .monaco-list-row:visible')
        .filter({ has: this.page.getByText(label, { exact: true }) });
      if (
        await this.row(label)
          .waitFor({ timeout: 2000 })
          .then(
            () => true,
            () => false,
          )
      )
        return ((await exact.count()) > 0 ? exact.first() : this.row(label)).click();
      await this.keys.press('Escape');
      await this.keys.press('F1');
    }
    throw new Error(`The palette never offered ${label}`);
  }

  command(title) {
    return this.#quickOpen(`>${title}`, title);
  }

  async openFile(path) {
    const name = path.split('/').at(-1);
    await this.#quickOpen(path, name);
    await this.page.locator('.tab.active', { hasText: name }).first().waitFor();
  }

  async prompt(title) {
    await this.page.locator('.quick-input-title:visible', { hasText: title }).waitFor();
  }

  async answer(title, text) {
    await this.prompt(title);
    await this.page.locator('.quick-input-box input:visible').fill(text);
    await this.keys.press('Enter');
  }

  message(text) {
    return this.page.locator('.quick-input-message:visible', { hasText: text }).waitFor();
  }

  async addFinding(dimension, title) {
    await this.command('Goalpost: Add Finding');
    await this.choose('dimension', dimension);
    await this.answer('title', title);
    await this.answer('content', 'It is.');
    await this.answer('source', 'https://example.org/');
    await this.choose('kind of source', 'paper');
    await this.choose('verdict', 'survived');
    await this.answer('basis', 'Read twice.');
    await this.page.locator('.tab.active', { hasText: `finding-${dimension}` }).waitFor();
  }

  async type(message, text) {
    await this.message(message);
    await this.answer('', text);
  }

  async choose(title, label) {
    await this.prompt(title);
    await this.row(label).click();
  }

  accept() {
    return this.page.locator('.quick-input-widget .monaco-button:visible', { hasText: 'OK' }).click();
  }

  /** Selects the first match in the active editor. */
  async select(text) {
    await this.command('View: Focus First Editor Group');
    await this.keys.press('ControlOrMeta+Home');
    await this.keys.press('ControlOrMeta+f');
    const find = this.page.locator('.find-widget.visible');
    // The same text as last time would not be searched for again.
    for (const typed of ['', text]) await find.locator('.find-part textarea').fill(typed);
    await find.locator('.matchesCount', { hasText: /\d+ of/ }).waitFor();
    // Escape would go to a notification, if one is showing. And the widget slides in from under the tabs, where
    // a real pointer that came early would raise a tooltip over this very button.
    await find.locator('.codicon-widget-close').dispatchEvent('click');
    await find.waitFor({ state: 'detached' });
  }

  async hover(text) {
    await this.select(text);
    await this.keys.press('ArrowRight');
    await this.command('Show or Focus Hover');
  }

  async quickFix(at, title) {
    await this.select(at);
    await this.keys.press('ControlOrMeta+.');
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await row.waitFor();
    while (!(await row.getAttribute('class')).includes('focused')) await this.keys.press('ArrowDown');
    await this.keys.press('Enter');
  }

  showGoalpostViews() {
    return this.page.locator('.activitybar .action-item:has(.action-label[aria-label^="Goalpost"])').click();
  }

  /** The editor's own command stores its state first, which the browser's reload does not wait for. */
  async reload() {
    // A file to open would take the place of the editors to restore.
    const address = new URL(this.page.url());
    address.searchParams.delete('payload');
    await this.page.evaluate(`history.replaceState(null, '', ${JSON.stringify(address.href)})`);
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
  }

  close() {
    return this.page.context().close();
  }
}
