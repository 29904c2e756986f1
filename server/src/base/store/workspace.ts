// The engine's whole view of the world. It knows of files, and nothing of what they mean.
import { basename, dirname } from 'node:path';
import type { LimitFunction } from 'p-limit';
import { freshnessPeriod } from '../../protocol/dates';
import type { Settings } from '../../protocol/protocol';
import { type Host, NODE_HOST } from '../host/host';
import type { JsonDocument } from '../json/document';
import { Files } from './files';
import type { FolderIndex } from './folder-index';
import { sizeLimitOf } from './layout';
import { isWithin } from './paths';

export interface WorkspaceOptions {
  host?: Host;
  clock?: () => number;
  trusted?: boolean;
  /** Another folder of kept versions, beside the user's own. */
  keptCopies?: string | undefined;
  /** What relative paths start from. */
  cwd?: string;
  /** For a view of the past: the commit whose code it has. */
  commit?: string | undefined;
  isGuard?: boolean;
}

const EVERYWHERE = '';

/** Everything that Goalpost knows of the world outside: files, the time, and the user's choices. */
export class Workspace {
  readonly host: Host;
  readonly files: Files;
  readonly now: () => number;
  readonly trusted: boolean;
  readonly keptCopies: string | undefined;
  readonly cwd: string;
  readonly commit: string | undefined;
  /** By folder. Each keeps this process's own writes there from overlapping. */
  readonly writeQueues = new Map<string, LimitFunction>();
  /** Topic folders seen so far. Some may since have gone. */
  readonly seenTopics = new Set<string>();
  /** By folder. Each is kept up with the changes that the workspace hears of. */
  readonly indexes = new Map<string, FolderIndex>();
  /** By the path of each lease that was found held: the process that holds it. */
  readonly leaseHolders = new Map<string, { host: string; pid: number }>();
  /** What is below the roots, once someone has asked. */
  discovery: Promise<Discovery> | undefined;
  /** How many times everything that was read has been thrown away. */
  reloads = 0;
  /** The agent that is asking, if it is no person. */
  agent: string | undefined;
  /** A hook is asking. */
  readonly isGuard: boolean;
  /** Only the command line can tell. */
  hasPersonAtTerminal: () => boolean = () => false;
  onChange: (() => void) | undefined;
  onIndexing: ((index: FolderIndex) => void) | undefined;
  #choices: Choices = { settings: {}, roots: [], governors: new Map(), active: [], unsavedCode: [] };

  readonly #derived = new Map<string, Map<string, unknown>>();
  readonly #answers = new Map<string, Map<string, unknown>>();
  #period = 0;

  constructor({
    host = NODE_HOST,
    clock = Date.now,
    trusted = true,
    keptCopies,
    cwd = process.cwd(),
    commit,
    isGuard = false,
  }: WorkspaceOptions = {}) {
    this.host = host;
    this.files = new Files(host);
    this.now = clock;
    this.trusted = trusted;
    this.keptCopies = keptCopies;
    this.cwd = host.canonicalPath(cwd);
    this.commit = commit;
    this.isGuard = isGuard;
  }

  /** An editor is following it, and will ask again when anything changes. */
  get live(): boolean {
    return this.onChange !== undefined;
  }

  get choices(): Readonly<Choices> {
    return this.#choices;
  }

  choose(change: Partial<Choices>): this {
    this.#choices = { ...this.#choices, ...change };
    if (change.roots) {
      this.seenTopics.clear();
      this.discovery = undefined;
    }
    this.invalidate();
    return this;
  }

  /**
   * Computes once, until any file that has been read changes or a day ends. What names the only `topic`
   * whose findings it rests on outlives changes to the findings of others.
   */
  derive<T>(key: string, compute: () => T, topic = EVERYWHERE): T {
    const period = freshnessPeriod(this.now());
    if (period !== this.#period) this.#derived.clear();
    this.#period = period;
    const values = this.#derived.get(topic) ?? new Map<string, unknown>();
    this.#derived.set(topic, values);
    if (!values.has(key)) values.set(key, compute());
    return values.get(key) as T;
  }

  /** Git's last answers to one question, which outlast any change to a file. Whoever asks says when they are old. */
  answers<T>(question: string): Map<string, T> {
    const answers = this.#answers.get(question) ?? new Map<string, unknown>();
    this.#answers.set(question, answers);
    return answers as Map<string, T>;
  }

  /** With a topic, only its findings have changed. */
  invalidate(topic?: string): void {
    if (topic === undefined) this.#derived.clear();
    else for (const scope of [topic, EVERYWHERE]) this.#derived.delete(scope);
    this.onChange?.();
  }

  /** A topic, a plan or a governor may have come or gone. */
  rediscover(): void {
    this.discovery = undefined;
    this.invalidate();
  }

  /** The file as it is on disk now, past any buffer and the cache. */
  readFromDisk(path: string, limit = sizeLimitOf(path)): JsonDocument | undefined {
    return this.host.readDocument(path, limit);
  }

  /** Sets a buffer's text, or closes it. */
  setOpen(key: string, text: string | undefined): void {
    const wasEdited = this.files.unsaved(key) !== undefined;
    const wasRead = this.files.setOpen(key, text);
    this.#afterChange(key, wasRead, wasEdited || this.files.unsaved(key) !== undefined);
  }

  /** A write has taken in a buffer's edits, or kept a copy of them. */
  markAbsorbed(path: string): void {
    this.files.markAbsorbed(path);
    this.invalidate();
  }

  /** A file or folder on disk was written, created, renamed or removed. */
  changed(path: string): void {
    if (!this.indexes.has(dirname(path))) {
      for (const index of this.indexes.values()) if (isWithin(index.folder, path)) index.rescan();
    }
    this.#afterChange(path, this.files.forget(path), true);
  }

  #afterChange(path: string, wasRead: boolean, differs: boolean): void {
    const index = differs ? this.indexes.get(dirname(path)) : undefined;
    index?.touch(basename(path));
    if (index || wasRead) this.invalidate(index && dirname(index.folder));
  }

  /** Trusts nothing that was read before. Findings whose files are untouched are not read again. */
  reload(): void {
    this.reloads++;
    for (const folder of [...this.files.folders]) if (dirname(folder) === folder) this.changed(folder);
  }
}

export interface Choices {
  settings: Settings;
  /** The folders to search for topics and governors. */
  roots: readonly string[];
  /** The governor chosen for a plan, by its path or URI; under `*`, for every plan. */
  governors: ReadonlyMap<string, string>;
  /** Work that is active whatever the context says. */
  active: readonly string[];
  /** The files of a repository, but for goals' own, that have unsaved edits in an editor. */
  unsavedCode: readonly string[];
}

export interface Discovery {
  /** Files whose names suggest a plan, a policy or a config. Their content has yet to confirm it. */
  candidates: string[];
  governors: string[];
  /** Every folder in which one of those could turn up. */
  folders: string[];
}
