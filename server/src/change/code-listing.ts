// The code as a list: each file that git does not ignore, with its mode and the id of its content, less every
// goal's own files. So committing changes nothing, and neither does a receipt. Nothing is written, not even
// to git's index. A work tree and a commit with the same content give the same list.
import { dirname, join } from 'node:path';
import { sha256 } from '../base/json/canonical';
import { byCodePoint } from '../base/json/values';
import { isGoalFile, MAY_BE_GOAL_FILE } from '../base/store/goal-files';
import { gitLine, hasCommit, isLinkedWorktree, workTreeOf } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';

/** Why the code cannot be listed. */
export class UnreadableCode extends Error {}

export interface CodeListing {
  /** As `git ls-files -t --stage` prints an unchanged file, in git's order: "H MODE ID 0", a tab, and the path. */
  entries: string[];
  /** It is the code of HEAD. */
  isCommitted: boolean;
  /** By path, the code of each submodule that this clone has. */
  submodules: Map<string, CodeListing>;
}

const PLAIN = '100644';
const EXECUTABLE = '100755';
export const LINK = '120000';
export const SUBMODULE = '160000';

/** Stands among some code's files for a submodule whose own files are there too. */
const LISTED_SUBMODULE = `${SUBMODULE} ${'0'.repeat(40)}`;

/** A repository's settings must not make git overlook a change. */
const THOROUGH = ['core.untrackedCache=false', 'core.trustctime=true', 'core.checkStat=default'].flatMap(
  (setting) => ['-c', setting],
);

function entryOf(mode: string, id: string, path: string): string {
  return `H ${mode} ${id} 0\t${path}`;
}

function pathIn(entry: string): string {
  return entry.slice(entry.indexOf('\t') + 1);
}

async function readFromGit(
  { host }: Workspace,
  top: string,
  args: string[],
  input?: string,
): Promise<string> {
  const answer = await host.git(top, args, input);
  if (answer.failure === 'no repository') throw new UnreadableCode(`the repository in ${top} is damaged`);
  if (answer.failure) throw new UnreadableCode(answer.message);
  if (answer.warning) throw new UnreadableCode(`git could not read all of the code: ${answer.warning}`);
  return answer.output.toString();
}

/** Each record ends in a NUL. */
function splitRecords(text: string): string[] {
  const records = text.split('\0');
  records.pop();
  return records;
}

async function recordsFromGit(workspace: Workspace, top: string, args: string[]): Promise<string[]> {
  return splitRecords(await readFromGit(workspace, top, args));
}

/** The first place whose path does not come before this one. */
function placeOf(entries: readonly string[], path: string): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (byCodePoint(pathIn(entries[middle] ?? ''), path) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index's entries for a path. There are several during a conflict. */
function entriesAt(entries: readonly string[], path: string): { start: number; found: string[] } {
  const start = placeOf(entries, path);
  return { start, found: entries.slice(start, start + 3).filter((entry) => pathIn(entry) === path) };
}

/** A submodule or another repository stands as its commit, or where it has changes, as its fingerprint. */
async function folderEntry(
  workspace: Workspace,
  top: string,
  path: string,
  indexed: string | undefined,
  submodules: Map<string, CodeListing>,
): Promise<string | undefined> {
  const folder = join(top, path);
  const isCheckedOut = workspace.host.statOf(join(folder, '.git')) !== undefined;
  if (!isCheckedOut) return indexed?.startsWith(SUBMODULE, 2) ? `H${indexed.slice(1)}` : undefined;
  // A worktree below this one is other work.
  if (isLinkedWorktree(workspace, folder)) return undefined;

  const inner = await listWorkTree(workspace, folder);
  if (indexed?.startsWith(SUBMODULE, 2)) submodules.set(path, inner);
  const commit = inner.isCommitted
    ? await gitLine(workspace.host, folder, 'rev-parse', '--verify', 'HEAD')
    : undefined;
  return entryOf(SUBMODULE, commit ?? fingerprintOfCode(inner), path);
}

/** As git reads a path that may hold a line break. */
export function quoteForGit(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

/** The entry of each path as it is on disk. A path with nothing there has none. */
async function readEntries(
  workspace: Workspace,
  top: string,
  paths: readonly string[],
  indexed: readonly string[],
  submodules: Map<string, CodeListing>,
): Promise<Map<string, string | undefined>> {
  const entries = new Map<string, string | undefined>();
  const files: { path: string; modeOnDisk: string; modeInIndex: string }[] = [];
  for (const path of paths) {
    if (path.includes('\ufffd')) throw new UnreadableCode(`the name of ${path} is not UTF-8`);

    const entry = workspace.host.folderEntryAt(join(top, path));
    if (entry.kind === 'unreadable') throw new UnreadableCode(`${path} cannot be read: ${entry.cause}`);
    const [inIndex] = entriesAt(indexed, path).found;
    if (entry.kind === 'none') entries.set(path, undefined);
    if (entry.kind === 'file') {
      const modeOnDisk = entry.isExecutable ? EXECUTABLE : PLAIN;
      files.push({ path, modeOnDisk, modeInIndex: inIndex?.slice(2, 8) ?? PLAIN });
    }
    if (entry.kind === 'folder') {
      entries.set(path, await folderEntry(workspace, top, path, inIndex, submodules));
    }
    if (entry.kind === 'link') {
      const id = await readFromGit(workspace, top, ['hash-object', '--stdin', '--no-filters'], entry.target);
      entries.set(path, entryOf(LINK, id.trim(), path));
    }
  }
  if (files.length === 0) return entries;

  const input = files.map(({ path }) => `${quoteForGit(path)}\n`).join('');
  const ids = (await readFromGit(workspace, top, ['hash-object', '--stdin-paths'], input)).split('\n');
  // Where the file system has no modes, git keeps the one in the index.
  const usesIndex =
    files.some(({ modeOnDisk, modeInIndex }) => modeOnDisk !== modeInIndex) &&
    (await gitLine(workspace.host, top, 'config', '--type=bool', 'core.fileMode')) === 'false';
  for (const [at, { path, modeOnDisk, modeInIndex }] of files.entries()) {
    entries.set(path, entryOf(usesIndex ? modeInIndex : modeOnDisk, ids[at] ?? '', path));
  }
  return entries;
}

function withoutGoalFiles(workspace: Workspace, top: string, entries: readonly string[]): string[] {
  return entries.filter(
    (entry) => !MAY_BE_GOAL_FILE.test(entry) || !isGoalFile(workspace, top, pathIn(entry)),
  );
}

/** `git status` does not look at a file marked assume-unchanged or skip-worktree, nor at one inside a submodule. */
function isHiddenFromStatus(entry: string): boolean {
  return !entry.startsWith('H ') || entry.startsWith(SUBMODULE, 2);
}

/** A file that a sparse checkout leaves out has not been deleted. */
async function findSparseEntries(
  { host }: Workspace,
  top: string,
  entries: readonly string[],
): Promise<(entry: string) => boolean> {
  const isSkipped = (entry: string): boolean => entry.startsWith('S ');
  const isSparse =
    entries.some(isSkipped) &&
    (await gitLine(host, top, 'config', '--type=bool', 'core.sparseCheckout')) === 'true';
  return (entry) => isSparse && isSkipped(entry) && !host.statOf(join(top, pathIn(entry)));
}

export async function listWorkTree(workspace: Workspace, top: string): Promise<CodeListing> {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--ignore-submodules=dirty',
  ];
  const changed = (await recordsFromGit(workspace, top, [...THOROUGH, ...status]))
    .map((record) => record.slice('XY '.length).replace(/\/$/, ''))
    .filter((path) => !isGoalFile(workspace, top, path));
  // The index is read second: a commit made in between then leaves no change out of both.
  const entries = withoutGoalFiles(
    workspace,
    top,
    await recordsFromGit(workspace, top, ['ls-files', '-z', '-v', '--stage']),
  );

  const isAbsent = await findSparseEntries(workspace, top, entries);
  const hidden = entries.filter((entry) => isHiddenFromStatus(entry) && !isAbsent(entry));
  const doubtful = new Set([...changed, ...hidden.map(pathIn)]);
  const submodules = new Map<string, CodeListing>();
  let isCommitted = changed.length === 0;
  for (const [path, entry] of await readEntries(workspace, top, [...doubtful], entries, submodules)) {
    const { start, found } = entriesAt(entries, path);
    isCommitted &&= found[0]?.slice(1) === entry?.slice(1);
    entries.splice(start, found.length, ...(entry === undefined ? [] : [entry]));
  }
  return {
    entries: entries.map((entry) => (entry.startsWith('H') ? entry : `H${entry.slice(1)}`)),
    isCommitted,
    submodules,
  };
}

/** Undefined where it is not checked out, or lacks that commit. */
async function listSubmodule(
  workspace: Workspace,
  folder: string,
  commit: string,
): Promise<CodeListing | undefined> {
  const isThere =
    workspace.host.statOf(join(folder, '.git')) && (await hasCommit(workspace.host, folder, commit));
  return isThere ? listCommit(workspace, folder, commit) : undefined;
}

/** `only` is the one file that is wanted. There may be more. */
export async function listCommit(
  workspace: Workspace,
  top: string,
  commit: string,
  only?: string,
): Promise<CodeListing> {
  const isOwnFile = only !== undefined && workTreeOf(workspace, dirname(join(top, only))) === top;
  const listing = await readFromGit(workspace, top, [
    '--literal-pathspecs',
    'ls-tree',
    '-r',
    '-z',
    '--full-tree',
    '--end-of-options',
    commit,
    ...(isOwnFile ? [only] : []),
  ]);
  // One pass over the whole text is several times as fast as one for each record.
  const entries = splitRecords(listing.replace(/(\d+) \w+ (\w+)(\t[^\0]*)/g, 'H $1 $2 0$3'));
  const submodules = new Map<string, CodeListing>();
  for (const [, id = '', path = ''] of listing.matchAll(/160000 commit (\w+)\t([^\0]*)/g)) {
    const inner = await listSubmodule(workspace, join(top, path), id);
    if (inner) submodules.set(path, inner);
  }
  return { entries: withoutGoalFiles(workspace, top, entries), isCommitted: true, submodules };
}

export function fingerprintOfCode({ entries }: CodeListing, without?: string): string {
  const counted =
    without === undefined ? entries : entries.filter((entry) => !entry.endsWith(`\t${without}`));
  return sha256(counted.join('\0'));
}

/** By path: each file's mode and the id of its content, with a space between. */
export type CodeFiles = ReadonlyMap<string, string>;

function filesOfSubmodule(path: string, listing: CodeListing): CodeFiles {
  const inner = [...filesOfCode(listing)].map(([each, entry]) => [`${path}/${each}`, entry] as const);
  return new Map([[path, LISTED_SUBMODULE], ...inner]);
}

/** A submodule's files are among them, so a test there is held like any other. */
export function filesOfCode({ entries, submodules }: CodeListing): CodeFiles {
  const files = new Map<string, string>();
  for (const entry of entries) {
    const tab = entry.indexOf('\t');
    files.set(entry.slice(tab + 1), entry.slice('H '.length, tab - ' 0'.length));
  }
  for (const [path, listing] of submodules) {
    for (const [each, entry] of filesOfSubmodule(path, listing)) files.set(each, entry);
  }
  return files;
}

/** It stands as a commit, and none of its files is listed. */
export function isUnlistedRepository(entry: string | null | undefined): entry is string {
  return entry?.startsWith(SUBMODULE) === true && entry !== LISTED_SUBMODULE;
}

export function isListedSubmodule(entry: string | undefined): boolean {
  return entry === LISTED_SUBMODULE;
}

/** The files that one of git's entries stands for: itself, or a submodule's. */
export async function filesOfEntry(
  workspace: Workspace,
  top: string,
  path: string,
  entry: string | undefined,
): Promise<CodeFiles> {
  const inner =
    isUnlistedRepository(entry) &&
    (await listSubmodule(workspace, join(top, path), entry.slice(SUBMODULE.length + 1)));
  return inner ? filesOfSubmodule(path, inner) : new Map(entry === undefined ? [] : [[path, entry]]);
}

/** The prefix of the paths in the project, which is empty, and in each submodule. One comes before those within it. */
export function repositoriesIn(code: CodeFiles): string[] {
  const prefixes = [''];
  code.forEach((entry, path) => {
    if (isListedSubmodule(entry)) prefixes.push(`${path}/`);
  });
  return prefixes.sort();
}

/** The names under which two maps differ. */
export function differingNames(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): string[] {
  const names: string[] = [];
  let shared = 0;
  before.forEach((value, name) => {
    const later = after.get(name);
    if (later !== undefined) shared++;
    if (later !== value) names.push(name);
  });
  if (shared === after.size) return names.sort();
  return [...names, ...[...after.keys()].filter((name) => !before.has(name))].sort();
}
