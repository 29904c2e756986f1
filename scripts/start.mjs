// Opens a copy of examples/ in an editor with the packaged extension. The user's own profile is not touched.
import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { startCodeServer, VSIX } from './tools/code-server.mjs';
import { copyExamples } from './tools/examples.mjs';
import { variablesForHome } from './tools/own-home.mjs';
import { hasDesktop } from './tools/programs.mjs';
import { main, onPath, packageQuietly, ROOT, run } from './tools/shell.mjs';

await main(async () => {
  packageQuietly();
  const home = mkdtempSync(join(tmpdir(), 'goalpost-'));
  const folder = join(home, 'examples');
  const goal = join(folder, 'reports/library-heating/goal.json');
  const plan = join(folder, 'cart/cart.plan.json');
  copyExamples(folder);
  // The editor's terminal then has the command.
  process.env.PATH = join(ROOT, 'dist/plugin/bin') + delimiter + process.env.PATH;

  const desktop = hasDesktop() && onPath('code', 'code-insiders', 'codium');
  if (desktop) {
    const profile = ['--user-data-dir', join(home, 'user'), '--extensions-dir', join(home, 'extensions')];
    run(desktop, [...profile, '--install-extension', VSIX]);
    // Its home has no keychain.
    run(desktop, [...profile, '--use-inmemory-secretstorage', '--new-window', folder, goal, plan], {
      env: { ...process.env, ...variablesForHome(home) },
    });
    console.log(`Opened a copy of the examples: ${folder}`);
    return;
  }
  const password = randomBytes(9).toString('base64url');
  // Without VSCODE_CLI, the editor takes its path from a login shell instead.
  const server = await startCodeServer({ home, password, env: { VSCODE_CLI: '1' } });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, server.stop);
  console.log(
    `\nOpen      ${server.address(folder, { openFile: goal })}\nPassword  ${password}\n\nThis is a copy of the examples, in ${folder}. Press Ctrl+C to stop.`,
  );
  await Promise.race([server.openWhenLoaded(plan), server.exited]);
  await server.exited;
});
