// A manifest, such as package.json, holds both code and test settings. Only the scripts and the runners' own keys
// count as tests, so that a new dependency is no change to them.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { objectOf, type JsonObject } from '../base/json/values';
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

/** One side's manifest with the other's test settings. Where that says the same as a side, it is that side. */
export async function blendManifests(
  path: string,
  code: Buffer,
  tests: Buffer | undefined,
): Promise<'code' | 'tests' | Buffer> {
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
