// The code that a task's work is compared with: what it began on, with all that the target has gained since.
import { relative, sep } from 'node:path';
import { gitLine, hasCommit, isShallow, UNSHALLOW } from '../base/store/repository';
import { Refusal } from '../protocol/refusal';
import {
  type CodeFiles,
  differingNames,
  filesOfCode,
  filesOfEntry,
  isListedSubmodule,
  isUnlistedRepository,
  listCommit,
} from './code-listing';
import type { Contents } from './contents';
import { mergeFile } from './merge-file';
import { othersCodeAt, type TaskPlace } from './moved-base';
import { pinsOf, withPins } from './pinned';
import type { Acceptance, Baseline, PinnedFiles, PinnedTests } from './pinned-tests';
import { type Base, findBase } from './target';
import { isPinnedAsText, matcherFor } from './test-files';

export type PinnedRecord = Pick<Acceptance, 'files' | 'base' | 'pinned'>;

export interface StartingCode {
  before: CodeFiles;
  /** The same, with the test files of each acceptance. */
  accepted: CodeFiles[];
  /** The same, with any other test files that were pinned on some day. */
  withPinned(record: PinnedRecord): Promise<CodeFiles>;
  /** The target's own code, and its commit. With no target, those that the task began on. */
  base: CodeFiles;
  baseCommit: string | undefined;
  /** It is exactly what the task began on, so the results that were recorded then are its results. */
  isAsRecorded: boolean;
  /** The files in which the task's start differed from the target. */
  earlierFiles: string[];
  /** Files that were never committed as they then were, and that this clone lacks. */
  unavailable: string[];
}

/** Some code, and the commit of the target that it grew from. */
interface Grown {
  code: CodeFiles;
  from: CodeFiles;
}

class Start {
  readonly #unavailable = new Set<string>();
  readonly #isTestFile: (path: string) => boolean;

  constructor(
    private readonly place: TaskPlace,
    private readonly task: PinnedTests,
  ) {
    this.#isTestFile = matcherFor(task.files);
  }

  /** A file whose content is lacking stays as `code` has it. Where that has none, a test's helper is today's. */
  async #withAvailable(
    code: CodeFiles,
    pins: PinnedFiles,
    record: Pick<Baseline, 'pinned'>,
  ): Promise<CodeFiles> {
    const { contents } = this.place;
    const usable = Object.fromEntries(
      Object.entries(pins).filter(([path]) => path === (contents.only ?? path)),
    );

    for (const path of await contents.lacking(usable)) {
      // Reading it gives the refusal.
      if (isPinnedAsText(this.task, record, path)) await contents.read(path, pins[path] ?? '');
      this.#unavailable.add(path);
      usable[path] = code.get(path) ?? (this.#isTestFile(path) ? contents.now.get(path) : null) ?? null;
    }
    return withPins(code, await this.#withSubmoduleFiles(code, usable));
  }

  /** A stored task may pin a submodule by its commit. */
  async #withSubmoduleFiles(code: CodeFiles, pins: PinnedFiles): Promise<PinnedFiles> {
    const { workspace, top } = this.place.contents;
    const expanded = { ...pins };
    for (const [path, entry] of Object.entries(pins)) {
      if (!isUnlistedRepository(entry) || !isListedSubmodule(code.get(path))) continue;
      const files = await filesOfEntry(workspace, top, path, entry);
      const isListed = isListedSubmodule(files.get(path));
      const old = isListed ? [...code.keys()].filter((each) => each.startsWith(`${path}/`)) : [];
      Object.assign(expanded, isListed ? pinsOf([...old, ...files.keys()], files) : pinsOf([path], code));
      if (!isListed) this.#unavailable.add(path);
    }
    return expanded;
  }

  #testsOf(pins: PinnedFiles): PinnedFiles {
    return Object.fromEntries(Object.entries(pins).filter(([path]) => this.#isTestFile(path)));
  }

  /** The starting commit, as far as its pins can give it again. Half of its source might not even load. */
  async #rebuildCommit(base: CodeFiles): Promise<CodeFiles> {
    const { baseline } = this.task;
    // What was uncommitted lies over it.
    const ahead = Object.fromEntries(
      Object.entries(baseline.ahead ?? {}).filter(([path]) => !Object.hasOwn(baseline.uncommitted, path)),
    );
    const hasSource = (await this.place.contents.lacking(ahead)).every((path) => this.#isTestFile(path));
    return this.#withAvailable(base, hasSource ? ahead : this.#testsOf(ahead), baseline);
  }

  /** Makes the same changes to the base. Where its source clashes with them, only those to the tests are made. */
  async #moveOnto(base: CodeFiles, { code, from }: Grown): Promise<CodeFiles> {
    if (from === base) return code;

    const pins: PinnedFiles = {};
    let hasSourceClash = false;
    for (const path of differingNames(from, code)) {
      const sides = { base: from.get(path), ours: code.get(path), theirs: base.get(path) };
      const { entry, isClean } = await mergeFile(this.place.contents, path, sides);
      pins[path] = entry ?? null;
      hasSourceClash ||= !isClean && !this.#isTestFile(path);
    }
    return withPins(base, hasSourceClash ? this.#testsOf(pins) : pins);
  }

  /** Its files are pinned as they differed from the starting code of that day. */
  async #accepted(
    acceptance: PinnedRecord,
    start: Grown,
    base: CodeFiles,
    from: CodeFiles,
  ): Promise<CodeFiles> {
    const then = await this.#moveOnto(from, start);
    const code = await this.#withAvailable(then, acceptance.files, acceptance);
    return this.#moveOnto(base, { code, from });
  }

  /** The last commit that the start and the target share, or with no target, the starting commit. */
  async #findFork(base: Base | undefined, hasStart: boolean): Promise<string> {
    const { workspace, top } = this.place.contents;
    const { host } = workspace;
    const { commit, base: recorded = commit } = this.task.baseline;
    const anchor = hasStart ? commit : recorded;

    const fork = await gitLine(host, top, 'merge-base', '--end-of-options', anchor, base?.commit ?? 'HEAD');
    if (fork && (base || fork === commit)) return fork;

    const named = `the starting commit ${commit.slice(0, 12)}`;
    if (await isShallow(host, top)) {
      throw new Refusal(`this clone is shallow, and lacks ${named}. ${UNSHALLOW}`);
    }
    if (base) return base.commit;
    throw new Refusal(
      `${named} is not on this branch, and no target branch was found to compare with. Name it as "target" in goalpost.config.json`,
    );
  }

  async find(since: string | undefined): Promise<StartingCode> {
    const { place, task } = this;
    const { workspace, top } = place.contents;
    const { baseline } = task;

    const base = await findBase(workspace, top, since);
    const hasStart = await hasCommit(workspace.host, top, baseline.commit);
    const fork = await this.#findFork(base, hasStart);
    const from = await place.list(fork);

    const committed = hasStart ? await place.list(baseline.commit) : await this.#rebuildCommit(from);
    const start = { code: await this.#withAvailable(committed, baseline.uncommitted, baseline), from };
    const isWhole = hasStart && this.#unavailable.size === 0;

    const othersAt = async (commit: string | undefined): Promise<CodeFiles> =>
      base && commit && (commit === base.commit || (await hasCommit(workspace.host, top, commit)))
        ? othersCodeAt(place, { ...base, commit }, fork, baseline.branched === true)
        : from;
    const others = await othersAt(base?.commit);
    const before = await this.#moveOnto(others, start);

    const withPinned = async (record: PinnedRecord): Promise<CodeFiles> =>
      this.#accepted(
        record,
        start,
        others,
        record.base === base?.commit ? others : await othersAt(record.base),
      );
    const accepted: CodeFiles[] = [];
    for (const each of task.accepted) accepted.push(await withPinned(each));
    return {
      before,
      accepted,
      withPinned,
      base: others,
      baseCommit: base?.commit,
      isAsRecorded: isWhole && (before === start.code || differingNames(before, start.code).length === 0),
      earlierFiles: differingNames(from, start.code),
      unavailable: [...this.#unavailable],
    };
  }
}

/** `folder` is the task's. Its refusals are clauses. */
export function startingCodeOf(
  contents: Contents,
  folder: string,
  task: PinnedTests,
  since?: string,
): Promise<StartingCode> {
  const { workspace, top, only } = contents;
  const listings = new Map<string, Promise<CodeFiles>>();
  const list = (commit: string): Promise<CodeFiles> => {
    const listing = listings.get(commit) ?? listCommit(workspace, top, commit, only).then(filesOfCode);
    listings.set(commit, listing);
    return listing;
  };
  return new Start({ contents, list, folder: relative(top, folder).replaceAll(sep, '/') }, task).find(since);
}
