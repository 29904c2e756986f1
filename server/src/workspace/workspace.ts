import { basename, dirname } from 'node:path';
import { freshnessPeriod } from '../goal/freshness';
import type { Settings } from '../shared/protocol';
import { Files } from './files';
import { FindingIndex } from './finding-index';
import { isWithin } from './layout';

export interface WorkspaceOptions {
  clock?: () => number;
  trusted?: boolean;
  keptCopies?: string | undefined;
}

export interface Discovery {
  /** Files whose names suggest a plan, a policy or a config. Their content has yet to confirm it. */
  candidates: string[];
  governors: string[];
}

/** Everything that Goalpost knows of the world outside: files, the time, and the user's choices. */
export class Workspace {
  readonly files = new Files();
  readonly now: () => number;
  readonly trusted: boolean;
  readonly keptCopies: string | undefined;
  settings: Settings = {};
  /** The folders to search for topics and governors. */
  roots: string[] = [];
  discovery: Promise<Discovery> | undefined;
  /** Topic folders seen so far. Some may since have gone. */
  readonly seenTopics = new Set<string>();
  /** The governor chosen for a plan, by its path or URI; under `*`, for every plan. */
  readonly governorChoices = new Map<string, string>();
  /** Work that is active whatever the context says. */
  extraActive: readonly string[] = [];
  onChange: (() => void) | undefined;
  onIndexing: ((index: FindingIndex) => void) | undefined;
  readonly #indexes = new Map<string, FindingIndex>();
  readonly #derived = new Map<string, unknown>();
  #period = 0;

  constructor({ clock = Date.now, trusted = true, keptCopies }: WorkspaceOptions = {}) {
    this.now = clock;
    this.trusted = trusted;
    this.keptCopies = keptCopies;
  }

  /** Computes once, until any file that has been read changes or a day ends. */
  derive<T>(key: string, compute: () => T): T {
    const period = freshnessPeriod(this.now());
    if (period !== this.#period) this.#derived.clear();
    this.#period = period;
    if (!this.#derived.has(key)) this.#derived.set(key, compute());
    return this.#derived.get(key) as T;
  }

  invalidate(): void {
    this.#derived.clear();
    this.onChange?.();
  }

  index(folder: string): FindingIndex {
    const index =
      this.#indexes.get(folder) ??
      new FindingIndex(folder, this.files, {
        progressed: (busy) => this.onIndexing?.(busy),
        changed: () => this.invalidate(),
      });
    this.#indexes.set(folder, index);
    return index;
  }

  #touchFinding(path: string): boolean {
    const index = this.#indexes.get(dirname(path));
    index?.touch(basename(path));
    return index !== undefined;
  }

  /** Sets a buffer's text, or closes it. */
  setOpen(key: string, text: string | undefined): void {
    const wasEdited = this.files.unsaved(key) !== undefined;
    const wasRead = this.files.setOpen(key, text);
    const isFinding = (wasEdited || this.files.unsaved(key) !== undefined) && this.#touchFinding(key);
    if (wasRead || isFinding) this.invalidate();
  }

  /** A file or folder on disk was written, created, renamed or removed. */
  changed(path: string): void {
    for (const index of this.#indexes.values()) if (isWithin(index.folder, path)) index.rescan();
    const wasRead = this.files.forget(path);
    if (this.#touchFinding(path) || wasRead) this.invalidate();
  }

  /** Trusts nothing that was read before. Findings whose files are untouched are not read again. */
  reload(): void {
    for (const folder of [...this.files.folders]) if (dirname(folder) === folder) this.changed(folder);
  }
}
