// Reads files that are not ours, and may be large: as bytes, or piece by piece.
import { createReadStream, lstatSync, readFileSync } from 'node:fs';

export function sizeOf(path: string): number {
  return lstatSync(path).size;
}

export function readBytes(path: string): Buffer {
  return readFileSync(path);
}

export function streamText(path: string): AsyncIterable<string> {
  return createReadStream(path, 'utf8');
}

export async function* streamLines(path: string): AsyncIterable<string> {
  // Few runs need it, and an editor waits for whatever is loaded at the start.
  const { createInterface } = await import('node:readline');
  yield* createInterface({ input: createReadStream(path), crlfDelay: Infinity });
}
