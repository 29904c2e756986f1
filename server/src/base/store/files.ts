// The one cache of files, with unsaved buffers laid over the disk.
import { dirname, isAbsolute, join } from 'node:path';
import { causeOf } from '../host/errors';
import type { Host } from '../host/host';
import { sha256 } from '../json/canonical';
import { JsonDocument } from '../json/document';
import { sizeLimitOf, type Kind } from './layout';
import { ancestors, isWithin } from './paths';

/** Turns a file into what is worth keeping of it. The function is the cache key, so declare it once. */
export type Reader<T> = (document: JsonDocument, path: string) => T;

export const asDocument: Reader<JsonDocument> = (document) => document;

export interface OpenFile {
  document: JsonDocument;
  /** It has changes that are not on disk. A buffer that merely lags behind the disk has none. */
  edited: boolean;
  /** The digest of the saved text that the buffer last agreed with. */
  base: string;
  /** The digest of each text that it has had since, oldest first. */
  typed: string[];
  /** What it was recognised as. It stays that while it is half typed. */
  kind: Kind | undefined;
}

/** Editors even out line ends, and may add a last one, without calling the file changed. */
function plainText(text: string): string {
  return text.replaceAll('\r', '').trimEnd();
}

const digestOf = ({ text }: JsonDocument): string => sha256(plainText(text));

/** Whether `whole` has all that `part` has. A file that is caught while it is being written is cut short. */
export function includesText(whole: JsonDocument, part: JsonDocument): boolean {
  return plainText(whole.text).startsWith(plainText(part.text));
}

/** The disk with unsaved buffers laid over it. Whatever is read stays cached until its path changes. */
export class Files {
  /** By path, or by URI for a document that has no path. */
  readonly open = new Map<string, OpenFile>();
  /** Every folder that something cached depends on. */
  readonly folders = new Set<string>();
  onFolder: ((folder: string) => void) | undefined;
  readonly #saved = new Map<string, Map<unknown, unknown>>();
  readonly #current = new Map<string, Map<unknown, unknown>>();

  constructor(private readonly host: Host) {}

  #cached<T>(cache: Map<string, Map<unknown, unknown>>, path: string, key: unknown, compute: () => T): T {
    let values = cache.get(path);
    if (!values) {
      values = new Map();
      cache.set(path, values);
      this.dependOn(dirname(path));
    }
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as T;
  }

  dependOn(folder: string): void {
    if (this.folders.has(folder)) return;
    for (const above of ancestors(folder).filter((other) => !this.folders.has(other))) {
      this.folders.add(above);
      this.onFolder?.(above);
    }
  }

  unsaved(path: string): JsonDocument | undefined {
    const file = this.open.get(path);
    return file?.edited ? file.document : undefined;
  }

  /** The saved file, if it has changed since its buffer last agreed with it. */
  savedSince(path: string): JsonDocument | undefined {
    const file = this.open.get(path);
    const saved = file && isAbsolute(path) ? this.readSaved(path, asDocument) : undefined;
    return saved && file?.base !== this.readSaved(path, digestOf) ? saved : undefined;
  }

  /** While its buffer had edits, the file gained text that the buffer lacks. */
  hasTwoDrafts(path: string): boolean {
    const typed = this.unsaved(path);
    const saved = typed && this.savedSince(path);
    return !!saved && (saved.isUndecoded || !includesText(typed, saved));
  }

  /** Reads without caching. */
  peek(path: string): JsonDocument | undefined {
    return (
      this.unsaved(path) ?? (isAbsolute(path) ? this.host.readDocument(path, sizeLimitOf(path)) : undefined)
    );
  }

  read<T>(path: string, reader: Reader<T>): T | undefined {
    return this.#cached(this.#current, path, reader, () => {
      const document = this.peek(path);
      return document && reader(document, path);
    });
  }

  /** Reads the disk even under an unsaved buffer. */
  readSaved<T>(path: string, reader: Reader<T>): T | undefined {
    return this.#cached(this.#saved, path, reader, () => {
      const document = this.host.readDocument(path, sizeLimitOf(path));
      return document && reader(document, path);
    });
  }

  exists(path: string): boolean {
    return this.#cached(this.#saved, path, 'exists', () => this.host.statOf(path) !== undefined);
  }

  #listing(folder: string): { names: string[]; fault?: string } {
    this.dependOn(folder);
    return this.#cached(this.#saved, folder, 'names', () => {
      try {
        return { names: this.host.namesIn(folder) };
      } catch (error) {
        return { names: [], fault: causeOf(error) };
      }
    });
  }

  list(folder: string): readonly string[] {
    return this.#listing(folder).names;
  }

  /** Why a folder that is there lists as empty. */
  listingFault(folder: string): string | undefined {
    return this.#listing(folder).fault;
  }

  nearest(folder: string, name: string, wanted: (path: string) => boolean = () => true): string | undefined {
    return ancestors(folder)
      .map((above) => join(above, name))
      .find((path) => this.exists(path) && wanted(path));
  }

  /** Sets or closes a buffer. Returns whether anything had been read from it. */
  setOpen(key: string, text: string | undefined): boolean {
    const wasEdited = this.open.get(key)?.edited;
    if (text === undefined) this.open.delete(key);
    else this.#overlay(key, text, true);
    return (wasEdited === true || this.unsaved(key) !== undefined) && this.#current.delete(key);
  }

  #overlay(key: string, text: string, mayBeEdited: boolean): void {
    const saved = isAbsolute(key) ? this.readSaved(key, asDocument) : undefined;
    // Editors hide a file's byte order mark, and write it back when they save.
    const document =
      saved && !text.startsWith('\ufeff')
        ? new JsonDocument(saved.bom ? `\ufeff${text}` : text, sizeLimitOf(key))
        : new JsonDocument(text);
    const last = this.open.get(key);
    const digest = digestOf(document);
    const savedDigest = (saved && this.readSaved(key, digestOf)) ?? '';
    const agrees = saved?.isUndecoded === true || digest === savedDigest;
    const typed = last?.typed ?? [];
    if (mayBeEdited) typed.push(digest);

    // The editor's own save may be heard of only after more has been typed.
    const isOwnSave = agrees || (savedDigest !== last?.base && typed.includes(savedDigest));
    this.open.set(key, {
      document,
      kind: last?.kind,
      base: isOwnSave || !last ? savedDigest : last.base,
      typed: isOwnSave ? typed.slice(typed.lastIndexOf(savedDigest) + 1) : typed,
      edited: mayBeEdited && !agrees,
    });
  }

  /** Says which saved text a buffer was edited from, where that was before this program started. */
  setBase(path: string, base: string): void {
    const file = this.open.get(path);
    if (file) file.base = base;
  }

  /** A write has taken in a buffer's edits, or kept a copy of them. Until more is typed, the buffer only lags. */
  markAbsorbed(path: string): void {
    const file = this.open.get(path);
    if (file) this.open.set(path, { ...file, typed: [], edited: false });
    this.#current.delete(path);
  }

  /** Forgets a file, or a folder and all below it. Returns whether anything had been read from there. */
  forget(path: string): boolean {
    const isFolder = this.folders.has(path);
    let known = this.#saved.get(dirname(path))?.delete('names') === true || isFolder;
    for (const cache of [this.#saved, this.#current]) {
      for (const key of isFolder ? [...cache.keys()].filter((other) => isWithin(other, path)) : [path]) {
        known = cache.delete(key) || known;
      }
    }
    if (isFolder) for (const folder of this.folders) if (isWithin(folder, path)) this.folders.delete(folder);
    for (const [key, { document, edited }] of this.open) {
      if (isWithin(key, path)) this.#overlay(key, document.text, edited);
    }
    return known;
  }
}
