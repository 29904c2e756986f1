// Keeps a copy of both drafts of a goal.json as soon as there are two. The editor's own Overwrite and Revert File
// each throw one away without asking us.
import { basename, dirname, isAbsolute } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import type { JsonDocument } from '../../base/json/document';
import { asDocument, includesText } from '../../base/store/files';
import { isTopic } from '../../base/store/recognise';
import type { Workspace } from '../../base/store/workspace';
import { copyToKeep, keepCopy } from '../../base/write/discarded';
import { kindByKeys } from '../../protocol/recognition';
import { DraftBases } from './draft-bases';

interface Copy {
  document: JsonDocument;
  path: string;
  /** False where the same text was kept before, for a reason that may still hold. */
  isNew: boolean;
}

/** `saved` is undefined where the file has nothing that the buffer lacks. */
interface Copies {
  saved: Copy | undefined;
  typed: Copy;
}

export class TwoDrafts {
  /** The goals that are open, each with its file's revision at the last edit. */
  readonly #paths = new Map<string, number>();
  readonly #copies = new Map<string, Copies>();
  readonly #bases: DraftBases;

  /** `offer` tells the user of a copy whose text has gone from both places. */
  constructor(
    private readonly workspace: Workspace,
    private readonly offer: (message: string, path: string) => void,
  ) {
    this.#bases = new DraftBases(workspace);
  }

  /** Call it when a buffer is opened or edited. */
  follow(path: string): void {
    if (this.#paths.has(path) || basename(path) !== 'goal.json' || !isAbsolute(path)) return;

    const text = this.workspace.files.open.get(path)?.document.text ?? '';
    if (kindByKeys(text) !== 'goal' && !isTopic(this.workspace, dirname(path))) return;

    this.#paths.set(path, this.workspace.host.fileRevisionOf(path));
    this.#bases.recall(path);
  }

  /** The edit may be a Revert File, to a text that no watcher has reported yet. */
  beforeEdit(path: string): void {
    const { workspace } = this;
    const last = this.#paths.get(path);
    const revision = last === undefined ? undefined : workspace.host.fileRevisionOf(path);
    if (revision === undefined || revision === last) return;

    this.#paths.set(path, revision);
    workspace.changed(path);
    this.update();
  }

  #copy(path: string, document: JsonDocument, last: Copy | undefined): Copy {
    if (last?.document.source === document.source) return last;

    const copy = copyToKeep(this.workspace, path, document.source);
    return { document, path: copy.path, isNew: keepCopy(this.workspace, copy) };
  }

  #discard({ path, isNew }: Copy): void {
    if (isNew) this.workspace.host.removeTree(path);
  }

  #keepBoth(path: string, typed: JsonDocument, saved: JsonDocument): void {
    const last = this.#copies.get(path);
    const copies = {
      saved: includesText(typed, saved) ? last?.saved : this.#copy(path, saved, last?.saved),
      typed: this.#copy(path, typed, last?.typed),
    };
    this.#copies.set(path, copies);

    // One copy of what is being typed is enough.
    if (last && last.typed !== copies.typed) this.#discard(last.typed);
  }

  /** There is one draft again. Whichever text has gone is offered, and the other's copy is not needed. */
  #settle(path: string, { saved, typed }: Copies): void {
    const { files } = this.workspace;
    const onDisk = files.readSaved(path, asDocument);
    const stillTyped = files.unsaved(path) ? typed : undefined;
    this.#copies.delete(path);

    for (const copy of saved ? [saved, typed] : [typed]) {
      if (copy === stillTyped || (onDisk && includesText(onDisk, copy.document))) {
        this.#discard(copy);
      } else {
        this.offer(
          `The other draft of ${basename(dirname(path))}/goal.json is kept in ${copy.path}`,
          copy.path,
        );
      }
    }
  }

  /** Call it after any edit, and any change on disk. */
  update(): void {
    const { files } = this.workspace;
    for (const path of this.#paths.keys()) {
      const typed = files.unsaved(path);
      const saved = typed && files.savedSince(path);
      const copies = this.#copies.get(path);
      this.#bases.record(path);

      ignoreIoErrors(() => {
        if (saved) this.#keepBoth(path, typed, saved);
        else if (copies) this.#settle(path, copies);
      });
      if (!files.open.has(path)) this.#paths.delete(path);
    }
  }

  /** An operation has written the file, and has itself said where any other draft is kept. */
  noteOwnWrite(path: string): void {
    this.#copies.delete(path);
  }
}
