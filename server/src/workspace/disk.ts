import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readSync,
  statSync,
  type Stats,
} from 'node:fs';
import { JsonDocument } from '../json/document';
import { tooLarge, unreadable } from '../json/faults';
import { MAX_BYTES, MIB } from '../json/limits';
import { messageOf } from '../shared/text';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

const CAUSES = new Map([
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
  ['ELOOP', 'its links form a loop'],
  ['ENOENT', 'it does not exist'],
]);

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

export function causeOf(error: unknown): string {
  return CAUSES.get(codeOf(error)) ?? messageOf(error);
}

/** Records list every finding, so they grow with the corpus and get more room than what people write. */
export function limitFor(path: string): number {
  if (path.endsWith('research-index.json')) return 256 * MIB;
  return path.endsWith('.members.json') ? 64 * MIB : MAX_BYTES;
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Differs whenever the file has been written. */
export function stampOf(stats: Stats | undefined): number {
  return stats ? stats.ctimeMs + stats.size / 4096 : 0;
}

export function namesIn(folder: string): string[] {
  return statOf(folder)?.isDirectory() ? readdirSync(folder).sort() : [];
}

/** Shared, because a buffer for each of many small files keeps the garbage collector busy. */
const scratch = Buffer.allocUnsafe(64 * 1024);

function contentOf(descriptor: number, stats: Stats, limit: number): JsonDocument {
  if (!stats.isFile()) return JsonDocument.refused(unreadable('This is not a regular file.'));
  if (stats.size > limit) return JsonDocument.refused(tooLarge(limit));
  const bytes = stats.size < scratch.length ? scratch : Buffer.allocUnsafe(stats.size);
  return new JsonDocument(utf8.decode(bytes.subarray(0, readSync(descriptor, bytes))), limit);
}

/** Undefined where there is no such file. Any other trouble becomes the document's fault. */
export function readStamped(path: string): { document: JsonDocument; stamp: number } | undefined {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for ever.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return { document: contentOf(descriptor, stats, limitFor(path)), stamp: stampOf(stats) };
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(codeOf(error))) return undefined;
    const message =
      codeOf(error) === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? 'The file is not UTF-8. Save it as UTF-8.'
        : `The file cannot be read: ${causeOf(error)}.`;
    return { document: JsonDocument.refused(unreadable(message)), stamp: 0 };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function readDocument(path: string): JsonDocument | undefined {
  return readStamped(path)?.document;
}
