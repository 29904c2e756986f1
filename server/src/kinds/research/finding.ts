// Reads a finding's file, and says what is wrong with it.
import { closest, normalizeName } from '../../base/json/suggest';
import {
  arrayOf,
  isObject,
  objectOf,
  stringOf,
  stringsOf,
  type JsonObject,
  type JsonPath,
} from '../../base/json/values';
import { DAY, midnightOf } from '../../protocol/dates';
import { DIMENSION_NAME } from '../../protocol/names';
import { VERDICTS } from '../../protocol/operations';
import { listed, quote } from '../../protocol/text';

export const DIMENSION: JsonPath = ['extensions', 'harness', 'dimension'];
export const GATHERED_UNDER: JsonPath = ['extensions', 'harness', 'gathered_under'];
export const VERIFICATION: JsonPath = ['extensions', 'harness', 'verification'];

/** Whether a path is where a goal or a finding names a dimension. */
export function namesDimension(path: JsonPath): boolean {
  return /^dimensions\.\d+$/.test(path.join('.')) || path.join('.') === DIMENSION.join('.');
}

/** The few fields that membership needs. A corpus holds one for each file, so it stays small. */
export interface Finding {
  /** The file's name. */
  name: string;
  /** Tells whether the file is still the one that was read. */
  fileRevision: number;
  id: string;
  aliases: readonly string[];
  title: string;
  dimension: string;
  verdict: string | undefined;
  /** Midnight UTC of `attempted_at`, where that is usable. */
  attempted: number | undefined;
  citationTypes: readonly string[];
  tags: readonly string[];
  /** The ids that its relationships point to. */
  targets: readonly string[];
  /** As research-index.json has them. */
  listing: Listing;
  gatheredUnder: string | undefined;
  /** What `--matching` searches, folded. It is large, so it is kept only once a check asks for it. */
  text?: string;
}

export interface Listing {
  title: unknown;
  namespace: unknown;
  citations: number;
}

export function listingOf({ title = null, namespace = null, citations }: JsonObject): Listing {
  return { title, namespace, citations: arrayOf(citations).length };
}

/** The parts of a finding that state its claim. */
export function claimOf(value: unknown): string {
  const { title, summary, content } = objectOf(value);
  return stringsOf([title, summary, content]).join('\0');
}

export interface Flaw {
  path: JsonPath;
  message: string;
  /** What the value was probably meant to be. */
  meant?: string | undefined;
}

const NONE: readonly string[] = [];

function harnessOf(value: unknown): Record<string, unknown> {
  return objectOf(objectOf(objectOf(value).extensions).harness);
}

export function verificationOf(value: unknown): unknown {
  return harnessOf(value).verification;
}

export function attemptedAt(value: unknown): unknown {
  return objectOf(harnessOf(value).verification).attempted_at ?? undefined;
}

function gatheredUnder(value: unknown): string | undefined {
  return (
    stringOf(harnessOf(value).gathered_under) ?? stringOf(objectOf(objectOf(value).provenance).gathered_under)
  );
}

/** Undefined where there is no id or no dimension. */
export function readFinding(value: unknown, name: string, fileRevision = 0): Finding | undefined {
  const finding = objectOf(value);
  const harness = harnessOf(value);
  const id = stringOf(finding['@id']);
  const dimension = stringOf(harness.dimension);
  if (!id?.trim() || !dimension?.trim()) return undefined;
  const verification = objectOf(harness.verification);
  const types = stringsOf(arrayOf(finding.citations).map((citation) => objectOf(citation).citationType));
  return {
    name,
    fileRevision,
    id,
    aliases: finding.aliases === undefined ? NONE : stringsOf(finding.aliases),
    title: stringOf(finding.title)?.trim() || name,
    dimension,
    verdict: stringOf(verification.verdict),
    attempted: midnightOf(stringOf(verification.attempted_at) ?? ''),
    citationTypes: types,
    targets:
      finding.relationships === undefined
        ? NONE
        : stringsOf(arrayOf(finding.relationships).map((link) => objectOf(link).target)),
    listing: listingOf(finding),
    tags: finding.tags === undefined ? NONE : stringsOf(finding.tags),
    gatheredUnder: gatheredUnder(value),
  };
}

export function flawsOf(value: unknown): Flaw[] {
  if (!isObject(value)) return [{ path: [], message: 'A finding must be an object.' }];
  const flaws: Flaw[] = [];
  const harness = harnessOf(value);
  if (!stringOf(value['@id'])?.trim()) {
    flaws.push({ path: ['@id'], message: 'This finding has no "@id", so no version can count it.' });
  }
  const dimension = stringOf(harness.dimension) ?? '';
  if (!dimension.trim()) {
    flaws.push({
      path: DIMENSION,
      message: 'This finding has no extensions.harness.dimension, so no version can count it.',
    });
  } else if (!DIMENSION_NAME.test(dimension)) {
    flaws.push({
      path: DIMENSION,
      message: `No goal can have the dimension ${quote(dimension)}: a name starts with a-z and holds only a-z, 0-9, "_" and "-".`,
      meant: normalizeName(dimension, DIMENSION_NAME),
    });
  }
  const verdict = objectOf(harness.verification).verdict ?? undefined;
  if (verdict !== undefined && !VERDICTS.some((known) => known === verdict)) {
    flaws.push({
      path: [...VERIFICATION, 'verdict'],
      message: `Unknown verdict ${JSON.stringify(verdict)}: use one of ${listed(VERDICTS)}.`,
      meant: closest(stringOf(verdict) ?? '', VERDICTS),
    });
  }
  return flaws;
}

/** What is odd about the day of a verification. A day of slack lets any time zone write today's date. */
export function oddityOf(attempted: number, now: number): 'epoch' | 'future' | undefined {
  if (attempted < 365 * DAY) return 'epoch';
  return attempted > now + DAY ? 'future' : undefined;
}

export function foldForSearch(text: string): string {
  return text.normalize().toUpperCase().replace(/[“”„]/g, '"').replace(/[‘’‚]/g, "'");
}
