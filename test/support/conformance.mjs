// Recorded answers of the real programs. They are not ours to commit, so they are read where they lie.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CONFORMANCE = process.env.GOALPOST_CONFORMANCE;
if (!CONFORMANCE)
  console.warn('SKIPPED: the conformance tests, because GOALPOST_CONFORMANCE does not name their folder.');

export const recorded = (name) =>
  CONFORMANCE ? JSON.parse(readFileSync(join(CONFORMANCE, name), 'utf8')) : [{ name }];
