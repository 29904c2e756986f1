// Some files hold both code and tests. Of a manifest, such as package.json, only the scripts and the runners' own keys
// count as tests, so that a new dependency is no change to them. Of a source file, only the tests within it do.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type JsonObject, objectOf } from '../base/json/values';
import { RUNNERS } from './runners/all';
import type { Manifest } from './runners/runner';

function manifestAt(path: string): Manifest | undefined {
  return RUNNERS.find(({ manifest }) => manifest?.name === posix.basename(path))?.manifest;
}

export function isManifest(path: string): boolean {
  // One among the fixtures is a test file through and through.
  return manifestAt(path) !== undefined && !/(?:^|\/)(?:tests?|_*fixtures_*|testdata)\//.test(path);
}

/** `target` with whatever `source` has at a key, or without the key. A table that this empties goes too. */
function withKeyOf(target: JsonObject, source: JsonObject, [key = '', ...rest]: string[]): JsonObject {
  const { [key]: own, ...others } = target;
  if (rest.length === 0) return source[key] === undefined ? others : { ...target, [key]: source[key] };
  const inner = withKeyOf(objectOf(own), objectOf(source[key]), rest);
  return Object.keys(inner).length === 0 ? others : { ...target, [key]: inner };
}

async function parseManifest(format: Manifest, bytes: Buffer | undefined): Promise<JsonObject | undefined> {
  if (!bytes) return {};
  try {
    return objectOf(await format.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

type Blend = 'code' | 'tests' | Buffer;

function blendSources(path: string, code: Buffer, tests: Buffer | undefined): Blend {
  const swap = (into: string, from: string): string =>
    RUNNERS.map((runner) => runner.swapTests?.(path, into, from)).find((text) => text !== undefined) ?? into;
  const ofCode = code.toString();
  const ofTests = tests?.toString() ?? '';
  const blend = swap(ofCode, ofTests);
  if (blend === swap(ofCode, ofCode)) return 'code';
  return tests && blend === swap(ofTests, ofTests) ? 'tests' : Buffer.from(blend);
}

/** One side's file with the other's tests. Where that says the same as a side, it is that side. */
export async function blendFiles(path: string, code: Buffer, tests: Buffer | undefined): Promise<Blend> {
  return isManifest(path) ? blendManifests(path, code, tests) : blendSources(path, code, tests);
}

async function blendManifests(path: string, code: Buffer, tests: Buffer | undefined): Promise<Blend> {
  const format = manifestAt(path);
  const ofCode = format && (await parseManifest(format, code));
  const ofTests = format && (await parseManifest(format, tests));
  if (!format || !ofCode || !ofTests) return 'tests';

  const withSettingsOf = (target: JsonObject, source: JsonObject): JsonObject =>
    format.testKeys.reduce((blend, key) => withKeyOf(blend, source, key), target);
  const blend = withSettingsOf(ofCode, ofTests);
  if (isDeepStrictEqual(blend, withSettingsOf(ofCode, ofCode))) return 'code';
  if (tests && isDeepStrictEqual(blend, withSettingsOf(ofTests, ofTests))) return 'tests';
  return Buffer.from(await format.print(blend));
}

export function hasTestsWithin(path: string, text: string): boolean {
  return blendSources(path, Buffer.from(text), undefined) !== 'code';
}
