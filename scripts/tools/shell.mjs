import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');
const WINDOWS = process.platform === 'win32';

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const files = names.flatMap((name) => (WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name]));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find(existsSync);
}

/** Runs a program in the project's root, and throws if it fails. */
export function run(program, args, options = {}) {
  // Windows starts a .cmd file only through its shell.
  const shell = WINDOWS && !program.endsWith('.exe');
  const quoted = (text) => (shell && text.includes(' ') ? `"${text}"` : text);
  const { status, error } = spawnSync(quoted(program), args.map(quoted), {
    cwd: ROOT,
    stdio: 'inherit',
    shell,
    ...options,
  });
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

export function installPackages() {
  if (!existsSync(join(ROOT, 'node_modules/.package-lock.json'))) run('npm', ['ci']);
}

export function packageQuietly() {
  run(process.execPath, ['scripts/package.mjs'], { stdio: ['ignore', 'ignore', 'inherit'] });
}

/** Ends a script with a message rather than a stack. */
export async function main(action) {
  try {
    await action();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
