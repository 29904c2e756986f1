// Watches the disk, where an editor's own watcher is missing or cannot be trusted.
import { readdirSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { isLink, realPath } from './disk';
import { codeOf, isAbsence } from './errors';

/**
 * Watches folders one at a time. Each folder above one is watched too, which is how a folder that is
 * renamed, removed or created whole gets noticed. A change to a link's target is reported under the link.
 */
export class FolderWatcher {
  /** By folder, or by link. */
  readonly #watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly onChange: (path: string) => void,
    private readonly onFailure: (folder: string, error: unknown) => void,
  ) {}

  add(folder: string): void {
    this.#attempt(folder, () => {
      this.#watch(folder, folder, (name) => this.#report(name ? join(folder, name) : folder));
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isSymbolicLink()) this.#follow(join(folder, entry.name));
      }
    });
  }

  #attempt(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!isAbsence(error) && !['EACCES', 'ELOOP'].includes(codeOf(error))) this.onFailure(path, error);
    }
  }

  #watch(key: string, folder: string, onEvent: (name: string | null) => void): void {
    // The folder may have been replaced, and the old watcher would have followed the old one.
    const old = this.#watchers.get(key);
    const watcher = watch(folder, { persistent: false }, (_event, name) => onEvent(name));
    this.#watchers.set(
      key,
      watcher.on('error', () => onEvent(null)),
    );
    old?.close();
  }

  #follow(link: string): void {
    const target = realPath(link);
    this.#watch(`${link}${sep}`, dirname(target), (name) => name === basename(target) && this.onChange(link));
  }

  #report(path: string): void {
    for (const [key, watcher] of this.#watchers.has(path) ? this.#watchers : []) {
      if (key !== path && !key.startsWith(path + sep)) continue;
      watcher.close();
      this.#watchers.delete(key);
    }
    this.#attempt(path, () => isLink(path) && this.#follow(path));
    this.onChange(path);
  }
}
