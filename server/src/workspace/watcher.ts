import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from './disk';
import { isWithin } from './layout';

/**
 * Watches the folders that a client does not. Each is watched alone and so is every folder above it,
 * which is how a folder that is renamed, removed or created whole gets noticed.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly onFailure: (folder: string, error: unknown) => void,
  ) {}

  add(folder: string): void {
    // The folder may have been replaced, and the old watcher would have followed the old one.
    const old = this.#watchers.get(folder);
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) =>
        this.#report(name ? join(folder, name) : folder),
      );
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.#report(folder)),
      );
    } catch (error) {
      if (!['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'].includes(codeOf(error))) this.onFailure(folder, error);
    }
    old?.close();
  }

  #report(path: string): void {
    for (const [folder, watcher] of this.#watchers.has(path) ? this.#watchers : []) {
      if (!isWithin(folder, path)) continue;
      watcher.close();
      this.#watchers.delete(folder);
    }
    this.onChange(path);
  }
}
