// Remembers, in the user's folder, which saved text each edit of a goal.json began from. An editor brings unsaved
// text back after a reload, and does not say what the file was when the typing began.
import { dirname, join } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import { userFileFor } from '../../base/store/user-folder';
import type { Workspace } from '../../base/store/workspace';

export class DraftBases {
  /** By the path of each buffer that has edits: the digest that is on record for it. */
  readonly #recorded = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  /** It has an empty file for each digest, since two windows may edit one goal. */
  #folderFor(path: string): string {
    return userFileFor(this.workspace, dirname(path), 'draft-bases');
  }

  /** For a buffer that has just been opened. Where the record is in doubt, there are two drafts. */
  recall(path: string): void {
    const { files, host } = this.workspace;
    if (!files.unsaved(path)) return;

    ignoreIoErrors(() => {
      const bases = host.namesIn(this.#folderFor(path)).filter((name) => !name.startsWith('.'));
      const earlier = bases.find((base) => base !== files.open.get(path)?.base);
      if (earlier !== undefined) files.setBase(path, earlier);
    });
  }

  /** Brings the record into line with a buffer that may have been edited, saved, reverted or closed. */
  record(path: string): void {
    const { files, host } = this.workspace;
    const base = (files.unsaved(path) && files.open.get(path)?.base) || undefined;
    const last = this.#recorded.get(path);
    if (base === last) return;

    if (base === undefined) this.#recorded.delete(path);
    else this.#recorded.set(path, base);

    ignoreIoErrors(() => {
      if (base !== undefined) host.save(join(this.#folderFor(path), base), '');
      if (last !== undefined) host.removeTree(join(this.#folderFor(path), last));
    });
  }
}
