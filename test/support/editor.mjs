import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { startCodeServer } from '../../scripts/tools/code-server.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { EditorWindow, launchBrowser } from '../../scripts/tools/window.mjs';
import { NOW } from './documents.mjs';

/** One code-server and one browser for a file's tests. A test that fails leaves a screenshot in .cache/. */
export function useEditor({ env, ...options } = {}) {
  const editor = {
    async open(folder, file) {
      await editor.window?.close();
      editor.window = await EditorWindow.open(
        editor.browser,
        editor.server.address(folder.root, file ? { openFile: folder.path(file) } : {}),
      );
      return editor.window;
    },
  };
  let home;
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'goalpost-editor-'));
    editor.server = await startCodeServer({ home, env: { GOALPOST_NOW: NOW, ...env }, ...options });
    editor.browser = await launchBrowser();
  });
  // onTestFailed would run after the test's folder is deleted, and show the editor's reaction to that.
  afterEach(async ({ task }) => {
    if (task.result.state === 'fail')
      await editor.window?.page.screenshot({ path: join(ROOT, `.cache/failed-${task.id}.png`) });
  });
  afterAll(async () => {
    await editor.browser?.close();
    await editor.server?.stop();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return editor;
}
