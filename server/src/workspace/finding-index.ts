import { opendirSync } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Corpus } from '../goal/corpus';
import { attemptedAt, flawsOf, readFinding, type Finding } from '../goal/finding';
import { freshnessPeriod, type Freshness } from '../goal/freshness';
import type { JsonDocument } from '../json/document';
import { byCodePoint } from '../json/values';
import { causeOf, readStamped, stampOf, statOf } from './disk';
import type { Files } from './files';
import { isFindingName } from './layout';

export interface IndexEntry {
  name: string;
  stamp: number;
  finding: Finding | undefined;
  /** What is wrong with the file, if anything that affects its standing is. */
  trouble: string | undefined;
}

export interface IndexListener {
  progressed(index: FindingIndex): void;
  changed(): void;
}

/** Synchronous reads in short slices are several times faster than a pool of promises. */
const SLICE_MS = 8;

function entryOf(name: string, document: JsonDocument, stamp: number): IndexEntry {
  const {
    value,
    faults: [fault],
  } = document;
  const finding = readFinding(value, name);
  let trouble = fault ? document.describe(fault) : flawsOf(value)[0]?.message;
  if (finding?.attempted === undefined && attemptedAt(value) !== undefined) {
    trouble ??= `attempted_at is ${JSON.stringify(attemptedAt(value))}, which does not start with YYYY-MM-DD, so the finding counts as stale.`;
  }
  return { name, stamp, finding, trouble };
}

/** One folder of findings, read once and then kept up a file at a time. */
export class FindingIndex {
  /** The user cancelled. Nothing more is read until something asks for `complete`. */
  paused = false;
  /** Why the folder cannot be listed. */
  fault: string | undefined;
  readonly #entries = new Map<string, IndexEntry>();
  readonly #pending = new Set<string>();
  #listing: Generator<void> | undefined;
  #names: string[] = [];
  #sorted: IndexEntry[] | undefined;
  #corpus: Corpus | undefined;
  #background: Promise<void> | undefined;

  constructor(
    readonly folder: string,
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
    this.#listing?.return(undefined);
    this.#listing = this.#list();
  }

  /** Queues each file that is new, changed or gone. */
  *#list(): Generator<void> {
    this.files.dependOn(this.folder);
    this.fault = undefined;
    const gone = new Set(this.#entries.keys());
    let directory;
    try {
      directory = statOf(this.folder)?.isDirectory()
        ? opendirSync(this.folder, { bufferSize: 512 })
        : undefined;
      for (let entry = directory?.readSync(); entry; entry = directory?.readSync()) {
        const known = gone.delete(entry.name) ? this.#entries.get(entry.name) : undefined;
        if (known?.stamp !== (known ? stampOf(statOf(this.folder + sep + entry.name)) : -1))
          this.touch(entry.name);
        yield;
      }
    } catch (error) {
      this.fault = causeOf(error);
    } finally {
      directory?.closeSync();
    }
    for (const name of gone) this.touch(name);
  }

  #read(name: string): void {
    const path = this.folder + sep + name;
    const unsaved = this.files.unsaved(path);
    const file = unsaved ? { document: unsaved, stamp: -1 } : readStamped(path);
    if (file && !this.#entries.has(name)) this.#names.push(name);
    if (file) this.#entries.set(name, entryOf(name, file.document, file.stamp));
    else this.#entries.delete(name);
    this.#sorted = this.#corpus = undefined;
  }

  #slice(): void {
    const deadline = performance.now() + SLICE_MS;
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
      this.#slice();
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

  /** In file name order, or undefined while reading goes on in the background. */
  get entries(): readonly IndexEntry[] | undefined {
    if (!this.settled && !this.#background && !this.paused) {
      this.#slice();
      if (!this.settled) void this.complete();
    }
    if (!this.settled) return undefined;
    // The names stay in order from last time, so the sort has only the new ones to place.
    this.#names = this.#sorted
      ? this.#names
      : this.#names.filter((name) => this.#entries.has(name)).sort(byCodePoint);
    return (this.#sorted ??= this.#names
      .filter((name, at) => name !== this.#names[at - 1])
      .map((name) => this.#entries.get(name) as IndexEntry));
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
