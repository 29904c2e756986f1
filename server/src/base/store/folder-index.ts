// Keeps something of every file in a large folder, reading in slices so that requests are still answered.
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { millisecondsSinceStart } from '../host/clock';
import { causeOf } from '../host/errors';
import type { Host } from '../host/host';
import type { JsonDocument } from '../json/document';
import { MAX_BYTES } from '../json/limits';
import { byCodePoint } from '../json/values';
import type { Files } from './files';
import { isFindingName } from './layout';

export interface IndexListener {
  progressed(index: FolderIndex): void;
  changed(): void;
}

/**
 * Synchronous reads in short slices are several times faster than a pool of promises. A request takes
 * five turns of the event loop to answer, and waits for a slice in each.
 */
const SLICE_MS = 2;
/** Enough for a small topic, whose first answer is then whole. */
const CATCH_UP_MS = 8;

/** What is kept of one file. */
export interface IndexedFile {
  name: string;
  fileRevision: number;
}

/** One folder of JSON files, read once and then kept up a file at a time. */
export abstract class FolderIndex<Entry extends IndexedFile = IndexedFile> {
  /** The user cancelled. Nothing more is read until something asks for `complete`. */
  paused = false;

  /** Why the folder cannot be listed. */
  fault: string | undefined;
  readonly #entries = new Map<string, Entry>();
  readonly #pending = new Set<string>();
  #listing: Generator<void> | undefined;
  #sorted: Entry[] | undefined;

  #background: Promise<void> | undefined;

  constructor(
    readonly folder: string,
    private readonly host: Host,
    private readonly files: Files,
    private readonly listener: IndexListener,
  ) {
    this.rescan();
  }

  protected abstract readEntry(name: string, document: JsonDocument, fileRevision: number): Entry;

  get isLoaded(): boolean {
    return !this.#listing && this.#pending.size === 0;
  }

  get progress(): { read: number; left: number } {
    return { read: this.#entries.size, left: this.#pending.size };
  }

  touch(name: string): void {
    if (isFindingName(name)) this.#pending.add(name);
  }

  rescan(): void {
    this.#listing = this.#list();
  }

  /** Queues each file that is new, changed or gone. */
  *#list(): Generator<void> {
    this.files.dependOn(this.folder);
    this.fault = undefined;
    const gone = new Set(this.#entries.keys());
    try {
      for (const name of this.host.namesIn(this.folder)) {
        const known = gone.delete(name) ? this.#entries.get(name) : undefined;
        if (known) yield;
        if (!known || known.fileRevision !== this.host.fileRevisionOf(this.folder + sep + name)) {
          this.touch(name);
        }
      }
    } catch (error) {
      this.fault = causeOf(error);
    }
    for (const name of gone) this.touch(name);
  }

  #read(name: string): void {
    const path = this.folder + sep + name;
    const unsaved = this.files.unsaved(path);
    const file = unsaved
      ? { document: unsaved, fileRevision: -1 }
      : this.host.readWithRevision(path, MAX_BYTES);
    if (file) this.#entries.set(name, this.readEntry(name, file.document, file.fileRevision));
    else this.#entries.delete(name);
    this.#sorted = undefined;
  }

  #readFor(milliseconds: number): void {
    const deadline = millisecondsSinceStart() + milliseconds;
    while (this.#listing) {
      if (this.#listing.next().done) this.#listing = undefined;
      else if (millisecondsSinceStart() > deadline) return;
    }
    for (const name of this.#pending) {
      this.#pending.delete(name);
      this.#read(name);
      if (millisecondsSinceStart() > deadline) return;
    }
  }

  async #finish(): Promise<void> {
    do {
      await setImmediate();
      this.#readFor(SLICE_MS);
      this.listener.progressed(this);
    } while (!this.isLoaded && !this.paused);
    this.#background = undefined;
    this.listener.changed();
  }

  /** Resolves when everything is read, or the user cancels again. */
  async complete(): Promise<void> {
    this.paused = false;
    while (!this.isLoaded && !this.paused) {
      this.#background ??= this.#finish();
      await this.#background;
    }
  }

  /** Reads what is quick to read, and leaves the rest to the background. */
  catchUp(): void {
    if (this.isLoaded || this.#background || this.paused) return;
    this.#readFor(CATCH_UP_MS);
    if (!this.isLoaded) void this.complete();
  }

  /** In file name order, or undefined until everything is read. */
  get entries(): readonly Entry[] | undefined {
    if (!this.isLoaded) return undefined;
    // They were read in order, so the sort has only the later arrivals to place.
    this.#sorted ??= [...this.#entries.values()].sort((a, b) => byCodePoint(a.name, b.name));
    return this.#sorted;
  }
}
