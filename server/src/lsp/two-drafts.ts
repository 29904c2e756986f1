// Keeps a copy of both drafts of a goal.json as soon as there are two. The editor's own Overwrite and Revert File
// each throw one away without asking us.
import { basename, dirname } from 'node:path';
import { ignoreIoErrors } from '../host/errors';
import { asDocument } from '../store/files';
import { Workspace } from '../store/workspace';
import { copyToKeep, type Discarded } from '../write/discarded';

export class TwoDrafts {
  /** By path: the copies of the saved text and of the typed one. */
  readonly #kept = new Map<string, { saved: Discarded; typed: Discarded }>();

  /** By path: the text that we last wrote. Its buffer lags a moment behind that, which is no second draft. */
  readonly #ownWrites = new Map<string, string>();

  /** `offer` tells the user of a copy whose text has gone from both places. */
  constructor(
    private readonly workspace: Workspace,
    private readonly offer: (message: string, path: string) => void,
  ) {}

  #keep(key: string): void {
    const { workspace } = this;
    const { files, host } = workspace;
    const saved = copyToKeep(workspace, key, files.savedSince(key)?.source ?? '');
    const typed = copyToKeep(workspace, key, files.unsaved(key)?.source ?? '');
    const last = this.#kept.get(key);
    ignoreIoErrors(() => {
      for (const { path, text } of [saved, typed]) host.create(path, text);
      // One copy of what is being typed is enough.
      if (last && ![saved.path, typed.path].includes(last.typed.path)) host.removeTree(last.typed.path);
      this.#kept.set(key, { saved, typed });
    });
  }

  #offerWhatWasLost(key: string, copies: Discarded[]): void {
    const { files } = this.workspace;
    const survivors = [files.readSaved(key, asDocument)?.source, files.unsaved(key)?.source];
    for (const { path } of copies.filter(({ text }) => !survivors.includes(text))) {
      this.offer(`The other draft of ${basename(dirname(key))}/goal.json is kept in ${path}`, path);
    }
  }

  /** Call it after any edit, and any change on disk. */
  update(): void {
    const { files } = this.workspace;
    for (const key of files.open.keys()) {
      const isRival = basename(key) === 'goal.json' && files.hasTwoDrafts(key);
      if (isRival && files.savedSince(key)?.source !== this.#ownWrites.get(key)) this.#keep(key);
    }
    for (const [key, { saved, typed }] of this.#kept) {
      if (files.hasTwoDrafts(key)) continue;
      this.#kept.delete(key);
      this.#offerWhatWasLost(key, [saved, typed]);
    }
  }

  /** An operation has written the file, and has itself taken in or kept whatever was typed. */
  noteOwnWrite(key: string, source: string): void {
    this.#ownWrites.set(key, source);
    this.#kept.delete(key);
  }
}
