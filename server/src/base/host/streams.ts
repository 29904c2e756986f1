// Reads files that are not ours, and may be large: as bytes, or piece by piece.
import { closeSync, createReadStream, lstatSync, openSync, readFileSync, readSync } from 'node:fs';

export function sizeOf(path: string): number {
  return lstatSync(path).size;
}

export function readBytes(path: string): Buffer {
  return readFileSync(path);
}

export function readStart(path: string): string {
  const start = Buffer.alloc(4096);
  const descriptor = openSync(path, 'r');
  try {
    return start.toString('utf8', 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

export function streamText(path: string): AsyncIterable<string> {
  return createReadStream(path, 'utf8');
}

export async function* streamLines(path: string): AsyncIterable<string> {
  // Few runs need it, and an editor waits for whatever is loaded at the start.
  const { createInterface } = await import('node:readline');
  yield* createInterface({ input: createReadStream(path), crlfDelay: Infinity });
}
