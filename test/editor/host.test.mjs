// Runs test/host inside VS Code's extension host: the desktop's where one can be had, else code-server's.
import { join } from 'node:path';
import { format } from 'node:util';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import { expect } from 'vitest';
import { hasDesktop } from '../../scripts/tools/programs.mjs';
import { ROOT } from '../../scripts/tools/shell.mjs';
import { NOW } from '../support/documents.mjs';
import { test } from '../support/editor.mjs';
import { Folder } from '../support/folder.mjs';

const paths = { extensionDevelopmentPath: ROOT, extensionTestsPath: join(ROOT, 'test/host/index.cjs') };

async function inCodeServer(folder, editor) {
  const page = await editor.browser.newPage();
  page.on('console', async (message) => {
    const [, , ...rest] = await Promise.all(message.args().map((arg) => arg.jsonValue().catch(() => '')));
    if (/^HOST /.test(rest[0])) console.log(format(...rest).slice(5));
  });
  let report;
  const exited = new Promise((resolve) => (report = resolve));
  await page.exposeFunction('codeAutomationExit', report);
  await page.goto(editor.server.address(folder.root, paths));
  return exited.finally(() => page.close());
}

function onDesktop(folder, vscodeExecutablePath) {
  const launchArgs = [
    folder.root,
    '--disable-extensions',
    '--disable-workspace-trust',
    '--user-data-dir',
    new Folder().root,
  ];
  return runTests({ ...paths, vscodeExecutablePath, launchArgs, extensionTestsEnv: { GOALPOST_NOW: NOW } });
}

test('the extension-host suite passes', async ({ startEditor }) => {
  const folder = new Folder({
    'robot/goal.json': { x: 1, y: 2 },
    'terraform/plan.json': { format_version: '1.2' },
  });
  const desktop =
    hasDesktop() &&
    (await downloadAndUnzipVSCode().catch(({ message }) =>
      console.warn(`Using code-server, since VS Code could not be downloaded: ${message}`),
    ));
  const exitCode = desktop
    ? await onDesktop(folder, desktop)
    : await inCodeServer(folder, await startEditor({ install: false }));
  expect(exitCode).toBe(0);
});
