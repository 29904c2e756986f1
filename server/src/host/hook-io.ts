// The little that a hook needs to learn that nothing has changed. It runs after every tool call, so it loads nothing else.
import { existsSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** The user's own folder for kept copies and consent, shared by every adapter. */
export function stateFolder(): string {
  return envPaths('goalpost', { suffix: '' }).data;
}

export function standardInput(): string {
  return readFileSync(0, 'utf8');
}

export function textIfAny(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

export function existingFile(path: string): string | undefined {
  return existsSync(path) ? realpathSync(path) : undefined;
}

export function fileRevisionText(path: string): string {
  try {
    const { ctimeMs, size } = statSync(path);
    return `${ctimeMs} ${size}`;
  } catch {
    return 'none';
  }
}

/** In the temporary folder, since an unwritable home may be the very thing that has to be said. */
export function isFirstTime(key: string): boolean {
  try {
    writeFileSync(join(tmpdir(), `goalpost-said-${key}`), '', { flag: 'wx' });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EEXIST';
  }
}
