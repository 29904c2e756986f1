// Reads the disk. A file that is too large, or is not UTF-8, becomes a document with a fault.
import { isUtf8 } from 'node:buffer';
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { JsonDocument } from '../json/document';
import { tooLarge, unreadable } from '../json/faults';
import { causeOf, isAbsence } from './errors';

export function statOf(path: string): Pick<Stats, 'isDirectory' | 'ino' | 'mtimeMs' | 'mode'> | undefined {
  return statsOf(path);
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function revisionFrom(stats: Stats | undefined): number {
  return stats ? stats.ctimeMs + stats.size / 4096 : 0;
}

/** Differs whenever the file has been written. */
export function fileRevisionOf(path: string): number {
  return revisionFrom(statsOf(path));
}

/** When it was last written or moved. 0 where there is no such file. */
export function changeTimeOf(path: string): number {
  return statsOf(path)?.ctimeMs ?? 0;
}

/** The path with its links followed, as far as they lead anywhere. */
export function realPath(path: string): string {
  return statOf(path) ? realpathSync.native(path) : path;
}

export function isLink(path: string): boolean {
  return statOf(path) !== undefined && lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

export type FolderEntry =
  | { kind: 'none' | 'folder' }
  | { kind: 'file'; isExecutable: boolean }
  | { kind: 'link'; target: string }
  | { kind: 'unreadable'; cause: string };

/** What is at a path, without following a link there. */
export function folderEntryAt(path: string): FolderEntry {
  try {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return { kind: 'link', target: readlinkSync(path) };
    if (stats.isFile()) return { kind: 'file', isExecutable: (stats.mode & constants.S_IXUSR) !== 0 };
    return stats.isDirectory()
      ? { kind: 'folder' }
      : { kind: 'unreadable', cause: 'it is not a regular file' };
  } catch (error) {
    return isAbsence(error) ? { kind: 'none' } : { kind: 'unreadable', cause: causeOf(error) };
  }
}

/** Throws where the folder is there but cannot be listed. */
export function namesIn(folder: string): string[] {
  return statOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
}

/** Shared, because a buffer for each of many small files keeps the garbage collector busy. */
const scratch = Buffer.allocUnsafe(64 * 1024);

function documentIn(descriptor: number, stats: Stats, limit: number): JsonDocument {
  if (!stats.isFile()) return JsonDocument.refused(unreadable('This is not a regular file.'));
  const fits = stats.size <= limit;
  const room = fits && stats.size >= scratch.length ? Buffer.allocUnsafe(stats.size) : scratch;
  const bytes = room.subarray(0, readSync(descriptor, room));
  if (fits && isUtf8(bytes)) return new JsonDocument(bytes.toString(), limit);
  const fault = fits ? unreadable('The file is not UTF-8. Save it as UTF-8.') : tooLarge(limit);
  return JsonDocument.refused(fault, bytes.toString());
}

/** Undefined where there is no such file. Any other trouble becomes the document's fault. */
export function readWithRevision(
  path: string,
  limit: number,
): { document: JsonDocument; fileRevision: number } | undefined {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return { document: documentIn(descriptor, stats, limit), fileRevision: revisionFrom(stats) };
  } catch (error) {
    if (isAbsence(error)) return undefined;
    return {
      document: JsonDocument.refused(unreadable(`The file cannot be read: ${causeOf(error)}.`)),
      fileRevision: 0,
    };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readDocument(path: string, limit: number): JsonDocument | undefined {
  return readWithRevision(path, limit)?.document;
}

/** Always so on Windows, where each user has a temporary folder of their own. */
export function isOwnFile(path: string): boolean {
  return process.getuid === undefined || statsOf(path)?.uid === process.getuid();
}
