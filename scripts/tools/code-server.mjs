// Starts VS Code for the browser, with the packaged extension.
import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { variablesForHome } from './own-home.mjs';
import { codeServer } from './programs.mjs';
import { ROOT, run } from './shell.mjs';

export const VSIX = join(ROOT, 'goalpost.vsix');

// Auto-save, which is on by default here, would hide what happens to unsaved files.
const SETTINGS = {
  'chat.disableAIFeatures': true,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'files.autoSave': 'off',
};

/** Starts code-server on loopback with all its state in `home`. Without a password it is open to local users. */
export async function startCodeServer({
  home,
  install = true,
  password,
  trustAll = true,
  settings = {},
  keybindings = [],
  env = {},
}) {
  const program = codeServer();
  const folders = ['--user-data-dir', join(home, 'user'), '--extensions-dir', join(home, 'extensions')];
  const environment = {
    ...process.env,
    ...variablesForHome(home),
    ...env,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
  };
  // The launcher is a script that needs the Node beside it.
  environment.PATH = dirname(program) + delimiter + environment.PATH;
  delete environment.VSCODE_IPC_HOOK_CLI;
  mkdirSync(join(home, 'user/User'), { recursive: true });
  writeFileSync(join(home, 'user/User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  writeFileSync(join(home, 'user/User/keybindings.json'), JSON.stringify(keybindings));
  if (install)
    run(program, [...folders, '--install-extension', 'goalpost.vsix'], {
      env: environment,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  const flags = [
    '--auth',
    password ? 'password' : 'none',
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
  ];
  const child = spawn(program, [...folders, ...flags, ...(trustAll ? ['--disable-workspace-trust'] : [])], {
    env: environment,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = new Promise((resolve) => child.on('exit', resolve));
  const stop = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    return exited;
  };
  process.once('exit', stop);
  let log = '';
  const host = await new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => (log += chunk));
    child.stdout.on('data', (chunk) => {
      const [, found] = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec((log += chunk)) ?? [];
      if (found) resolve(found);
    });
    exited.then(() => reject(new Error(`code-server did not start:\n${log}`)));
  });
  const remote = (path) => `vscode-remote://${host}${path}`;
  const address = (folder, payload = {}) =>
    `http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(Object.entries(payload).map(([key, path]) => [key, remote(path)])) })}`;
  /** An address can name only one file, so any other is sent to the first window once that has loaded. */
  const openWhenLoaded = async (path) => {
    while (!log.includes('Extension Host Process')) await setTimeout(500, undefined, { ref: false });
    for (let tries = 0; tries < 20; tries++) {
      await setTimeout(1000);
      const sent = spawnSync(program, [...folders, '--reuse-window', path], { env: environment });
      if (sent.status === 0) return;
    }
  };
  return { address, openWhenLoaded, stop, exited };
}
