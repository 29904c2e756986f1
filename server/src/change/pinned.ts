// Content that a task rests on and that no commit is sure to have: what was uncommitted when it began, and
// test files as they were accepted. It is kept beside the goal, named by git's id for it, which proves it.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Host } from '../base/host/host';
import { MIB } from '../base/json/limits';
import { objectOf, prettyJson, stringOf } from '../base/json/values';
import type { Layout } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { planWrite, type Change } from '../base/write/changes';
import { Refusal } from '../protocol/refusal';
import { listed } from '../protocol/text';
import { SUBMODULE, type CodeFiles } from './code-listing';
import type { PinnedFiles } from './pinned-tests';

/** Where pinned content is kept. */
export interface PinnedPlace {
  workspace: Workspace;
  paths: Layout;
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

/** Git may have named it with other line ends than it has on disk. */
function contentWithId(host: Host, top: string, path: string, id: string): Buffer {
  const onDisk = readFromWorkTree(host, top, path);
  const withLineFeeds = Buffer.from(onDisk.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
  const content = [onDisk, withLineFeeds].find((bytes) => blobIdOf(bytes, id) === id);
  if (content) return content;
  throw new Refusal(
    `${path} cannot be pinned: it has just changed, or git filters it. Commit it, and try again.`,
  );
}

function withContent(pins: PinnedFiles): [path: string, id: string][] {
  return Object.entries(pins).flatMap(([path, entry]): [string, string][] =>
    entry === null || modeIn(entry) === SUBMODULE ? [] : [[path, idIn(entry)]],
  );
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

export function readPinned(workspace: Workspace, paths: Layout, id: string): Buffer | undefined {
  const { text, base64 } = objectOf(workspace.readFromDisk(paths.pinned(id))?.value);
  const bytes = typeof text === 'string' ? Buffer.from(text) : Buffer.from(stringOf(base64) ?? '', 'base64');
  return blobIdOf(bytes, id) === id ? bytes : undefined;
}

/** JSON keeps it from a runner's search, a formatter and git's line ends alike. */
export function planPinnedFiles(
  workspace: Workspace,
  top: string,
  paths: Layout,
  pins: PinnedFiles,
): Change[] {
  const pathsById = new Map(withContent(pins).map(([path, id]) => [id, path]));
  return [...pathsById].flatMap(([id, path]) => {
    if (readPinned(workspace, paths, id)) return [];
    const bytes = contentWithId(workspace.host, top, path, id);
    const isText = isUtf8(bytes) && !bytes.includes(0);
    const text = prettyJson(isText ? { text: bytes.toString() } : { base64: bytes.toString('base64') });
    return planWrite(paths.pinned(id), workspace.readFromDisk(paths.pinned(id)), text);
  });
}
