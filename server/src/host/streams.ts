// Reads files that are not ours, and may be large: as bytes, or piece by piece.
import { createReadStream, lstatSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

export function sizeOf(path: string): number {
  return lstatSync(path).size;
}

export function readBytes(path: string): Buffer {
  return readFileSync(path);
}

export function streamText(path: string): AsyncIterable<string> {
  return createReadStream(path, 'utf8');
}

export function streamLines(path: string): AsyncIterable<string> {
  return createInterface({ input: createReadStream(path), crlfDelay: Infinity });
}
