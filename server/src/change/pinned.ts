// Content that a task rests on and that no commit is sure to have, named by git's id for it, which proves it.
// A file with named tests is kept beside the goal. Any other may be private, and stays in the user's folder.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import type { Host } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { objectOf, prettyJson, stringOf } from '../base/json/values';
import { Layout } from '../base/store/layout';
import { commonGitFolderOf, readObjects, workTreeOf } from '../base/store/repository';
import { sandboxedCopyOf, saveUserFile, userFileFor } from '../base/store/user-folder';
import type { Workspace } from '../base/store/workspace';
import { type Change, planWrite } from '../base/write/changes';
import { Refusal } from '../protocol/refusal';
import { listed } from '../protocol/text';
import { type CodeFiles, SUBMODULE } from './code-listing';
import type { PinnedFiles } from './pinned-tests';

/** Where pinned content is kept. */
export interface PinnedPlace {
  workspace: Workspace;
  top: string;
  /** The task's folder. */
  task: string;
}

const MOST_FILES = 500;
const MOST_BYTES = 4 * MIB;

export function modeIn(entry: string): string {
  return entry.slice(0, entry.indexOf(' '));
}

export function idIn(entry: string): string {
  return entry.slice(entry.indexOf(' ') + 1);
}

/** As git would name it, with the same hash function as the id `like`. */
export function blobIdOf(bytes: Buffer, like: string): string {
  return createHash(like.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');
}

/** These files as they are in `code`. */
export function pinsOf(paths: readonly string[], code: CodeFiles): PinnedFiles {
  return Object.fromEntries(paths.map((path) => [path, code.get(path) ?? null]));
}

export function withPins(code: CodeFiles, pins: PinnedFiles): CodeFiles {
  const files = new Map(code);
  for (const [path, entry] of Object.entries(pins)) {
    if (entry === null) files.delete(path);
    else files.set(path, entry);
  }
  return files;
}

export function readFromWorkTree(host: Host, top: string, path: string): Buffer {
  const entry = host.folderEntryAt(join(top, path));
  return entry.kind === 'link' ? Buffer.from(entry.target) : host.readBytes(join(top, path));
}

/** What git would store of a file, which may have other line ends or pass through a filter. */
function storedFormOf(workspace: Workspace, path: string): Promise<Buffer | undefined> {
  const { host } = workspace;
  return host.withScratchFolder(async (objects) => {
    const ask = async (...args: string[]): Promise<Buffer | undefined> =>
      (await host.git(dirname(path), args, '', { env: { GIT_OBJECT_DIRECTORY: objects } })).output;
    const id = await ask('hash-object', '-w', '--', basename(path));
    return id && ask('cat-file', 'blob', id.toString().trim());
  });
}

async function contentWithId(workspace: Workspace, top: string, path: string, id: string): Promise<Buffer> {
  const onDisk = readFromWorkTree(workspace.host, top, path);
  const content = blobIdOf(onDisk, id) === id ? onDisk : await storedFormOf(workspace, join(top, path));
  if (content && blobIdOf(content, id) === id) return content;
  throw new Refusal(`${path} cannot be pinned, since it has just changed. Try again.`);
}

/** By id, those that git has. Each is sought in the repository that has its path, which may be a submodule. */
export async function readFromRepositories(
  workspace: Workspace,
  top: string,
  files: readonly (readonly [path: string, entry: string])[],
): Promise<Map<string, Buffer>> {
  const idsByRepository = new Map<string, Set<string>>();
  for (const [path, entry] of files) {
    const repository = workTreeOf(workspace, dirname(join(top, path))) ?? top;
    idsByRepository.set(repository, (idsByRepository.get(repository) ?? new Set<string>()).add(idIn(entry)));
  }

  const found = new Map<string, Buffer>();
  for (const [repository, [...ids]] of idsByRepository) {
    for (const [at, bytes] of (await readObjects(workspace.host, repository, ids)).entries()) {
      if (bytes) found.set(ids[at] ?? '', bytes);
    }
  }
  return found;
}

export function withContent(pins: PinnedFiles): [path: string, entry: string][] {
  return Object.entries(pins).flatMap(([path, entry]): [string, string][] =>
    entry === null || modeIn(entry) === SUBMODULE ? [] : [[path, entry]],
  );
}

export function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** `advice` is the way on. */
export function refuseTooMuchToPin(host: Host, top: string, pins: PinnedFiles, advice: string): void {
  const paths = withContent(pins).map(([path]) => path);
  const isTooMuch =
    Object.keys(pins).length > MOST_FILES ||
    paths.reduce((sum, path) => sum + host.sizeOf(join(top, path)), 0) > MOST_BYTES;
  if (!isTooMuch) return;
  const limit = `${MOST_FILES} files and ${MOST_BYTES / MIB} MiB`;
  throw new Refusal(
    `A task pins at most ${limit} at a time, and these are more: ${listed(Object.keys(pins), 3)}. ${advice}`,
  );
}

function privatePathOf({ workspace, top }: PinnedPlace, id: string): string {
  return userFileFor(workspace, commonGitFolderOf(workspace, top), join('pinned', `${id}.json`));
}

export function readPinned(place: PinnedPlace, id: string): Buffer | undefined {
  const contentAt = (path: string): Buffer => {
    const { text, base64 } = objectOf(place.workspace.readFromDisk(path, 2 * MOST_BYTES)?.value);
    return typeof text === 'string' ? Buffer.from(text) : Buffer.from(stringOf(base64) ?? '', 'base64');
  };
  const kept = privatePathOf(place, id);
  const paths = [new Layout(place.task).pinned(id), kept, sandboxedCopyOf(place.workspace, kept) ?? []];
  return paths
    .flat()
    .map(contentAt)
    .find((bytes) => blobIdOf(bytes, id) === id);
}

/** JSON keeps it from a runner's search, a formatter and git's line ends alike. */
function recordOf(bytes: Buffer): string {
  return prettyJson(isText(bytes) ? { text: bytes.toString() } : { base64: bytes.toString('base64') });
}

export interface Pinning {
  /** For the task's folder. */
  changes: Change[];
  /** Call it before those are made. */
  keepPrivateFiles: () => void;
}

/** `named` are the paths whose text goes into the task's folder. The work tree has each, or else git has. */
export async function planPinning(
  place: PinnedPlace,
  pins: PinnedFiles,
  named: readonly string[],
): Promise<Pinning> {
  const { workspace, top, task } = place;
  const files = withContent(pins);
  const fromGit = await readFromRepositories(workspace, top, files);

  const shared = new Map<string, string>();
  const kept = new Map<string, string>();
  for (const [path, entry] of files) {
    const id = idIn(entry);
    const text = recordOf(fromGit.get(id) ?? (await contentWithId(workspace, top, path, id)));
    if (named.includes(path)) shared.set(new Layout(task).pinned(id), text);
    else kept.set(privatePathOf(place, id), text);
  }

  return {
    changes: [...shared].flatMap(([path, text]) => planWrite(path, workspace.readFromDisk(path), text)),
    keepPrivateFiles() {
      for (const [path, text] of kept) saveUserFile(workspace, path, text);
    },
  };
}
