import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { causeOf } from '../host/errors';
import type { Host } from '../host/host';
import { byCodePoint } from '../json/values';
import type { Files } from '../store/files';
import { isFindingName } from '../store/layout';
import { Corpus } from './corpus';
import { freshnessPeriod, type Freshness } from './freshness';
import { entryOf, type IndexEntry } from './index-entry';

export interface IndexListener {
  progressed(index: FindingIndex): void;
  changed(): void;
}

/**
 * Synchronous reads in short slices are several times faster than a pool of promises. A request takes
 * five turns of the event loop to answer, and waits for a slice in each.
 */
const SLICE_MS = 2;
/** Enough for a small topic, whose first answer is then whole. */
const CATCH_UP_MS = 8;

/** One folder of findings, read once and then kept up a file at a time. */
export class FindingIndex {
  /** The user cancelled. Nothing more is read until something asks for `complete`. */
  paused = false;
  /** A check will search the findings' text, so it is kept as they are read, which saves reading them twice. */
  keepsText = false;
  /** Why the folder cannot be listed. */
  fault: string | undefined;
  readonly #entries = new Map<string, IndexEntry>();
  readonly #pending = new Set<string>();
  #listing: Generator<void> | undefined;
  #sorted: IndexEntry[] | undefined;
  #corpus: Corpus | undefined;
  #background: Promise<void> | undefined;

  constructor(
    readonly folder: string,
    private readonly host: Host,
    private readonly files: Files,
    private readonly listener: IndexListener,
  ) {
    this.rescan();
  }

  get settled(): boolean {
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
        if (!known || known.stamp !== this.host.stampOf(this.folder + sep + name)) this.touch(name);
      }
    } catch (error) {
      this.fault = causeOf(error);
    }
    for (const name of gone) this.touch(name);
  }

  #read(name: string): void {
    const path = this.folder + sep + name;
    const unsaved = this.files.unsaved(path);
    const file = unsaved ? { document: unsaved, stamp: -1 } : this.host.readStamped(path);
    if (file) this.#entries.set(name, entryOf(name, file.document, file.stamp, this.keepsText));
    else this.#entries.delete(name);
    this.#sorted = this.#corpus = undefined;
  }

  #readFor(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    while (this.#listing) {
      if (this.#listing.next().done) this.#listing = undefined;
      else if (performance.now() > deadline) return;
    }
    for (const name of this.#pending) {
      this.#pending.delete(name);
      this.#read(name);
      if (performance.now() > deadline) return;
    }
  }

  async #finish(): Promise<void> {
    do {
      await setImmediate();
      this.#readFor(SLICE_MS);
      this.listener.progressed(this);
    } while (!this.settled && !this.paused);
    this.#background = undefined;
    this.listener.changed();
  }

  /** Resolves when everything is read, or the user cancels again. */
  async complete(): Promise<void> {
    this.paused = false;
    while (!this.settled && !this.paused) await (this.#background ??= this.#finish());
  }

  /** Reads what is quick to read, and leaves the rest to the background. */
  catchUp(): void {
    if (this.settled || this.#background || this.paused) return;
    this.#readFor(CATCH_UP_MS);
    if (!this.settled) void this.complete();
  }

  /** In file name order, or undefined until everything is read. */
  get entries(): readonly IndexEntry[] | undefined {
    if (!this.settled) return undefined;
    // They were read in order, so the sort has only the later arrivals to place.
    return (this.#sorted ??= [...this.#entries.values()].sort((a, b) => byCodePoint(a.name, b.name)));
  }

  corpus(freshness: Freshness, now: number): Corpus | undefined {
    const { entries } = this;
    if (!entries) return undefined;
    if (this.#corpus?.freshness !== freshness || freshnessPeriod(this.#corpus.now) !== freshnessPeriod(now)) {
      this.#corpus = new Corpus(
        entries.map(({ finding }) => finding).filter((finding) => finding !== undefined),
        freshness,
        now,
      );
    }
    return this.#corpus;
  }
}
