// A goal's content: its id, its checks, and what it declares of its own history.
import { contentId } from '../base/json/canonical';
import type { JsonDocument } from '../base/json/document';
import { remove, revise, set } from '../base/json/edits';
import {
  arrayOf,
  isObject,
  objectOf,
  stringOf,
  stringsOf,
  type JsonObject,
  type JsonPath,
} from '../base/json/values';
import type { CheckText } from '../protocol/proof';
import { hasGoalKey } from '../protocol/recognition';
import type { Revision } from '../protocol/results';

export const PROVENANCE_KEYS: readonly string[] = ['version', 'supersedes', 'revision'];

/** One time that a version became current. */
export interface Step {
  version: string;
  supersedes: string | null;
  revision: Revision | null;
}

export interface Goal {
  document: JsonDocument;
  content: JsonObject;
  readonly id: string;
  declaredVersion: string | undefined;
  supersedes: string | null;
  revision: Revision | null;
  /** In order, without repeats. */
  dimensions: string[];
}

export function versionIdOf(value: unknown): string | undefined {
  return typeof value === 'string' && /^gv-[0-9a-f]{12}$/.test(value) ? value : undefined;
}

export function revisionOf(value: unknown): Revision | null {
  if (!isObject(value)) return null;
  const alias = stringOf(value.alias);
  const sha = stringOf(value.git_sha);
  return {
    rationale: stringOf(value.rationale) ?? '',
    changed: stringsOf(value.changed),
    date: stringOf(value.date) ?? '',
    ...(alias === undefined ? {} : { alias }),
    ...(sha === undefined ? {} : { git_sha: sha }),
  };
}

/** Undefined where there is no content to name. A goal that breaks its schema still has an id. */
export function readGoal(document: JsonDocument): Goal | undefined {
  const content = document.value;
  if (!isObject(content) || !hasGoalKey(Object.keys(content))) return undefined;
  let id: string | undefined;
  return {
    document,
    content,
    // Most snapshots are read only for their place in the lineage.
    get id(): string {
      id ??= contentId(document, PROVENANCE_KEYS);
      return id;
    },
    declaredVersion: versionIdOf(content.version),
    supersedes: versionIdOf(content.supersedes) ?? null,
    revision: revisionOf(content.revision),
    dimensions: [...new Set(stringsOf(content.dimensions))],
  };
}

export interface Check {
  path: JsonPath;
  id: string;
  assertion: string;
  verify: string;
}

/** Those that are written out, in `completion_condition`. */
export function writtenChecksOf(goal: Pick<Goal, 'content'>): Check[] {
  return arrayOf(objectOf(goal.content.completion_condition).checks).map((entry, index) => {
    return {
      path: ['completion_condition', 'checks', index],
      id: stringOf(objectOf(entry).id) ?? '',
      ...checkTextOf(entry),
    };
  });
}

/** Each entry of `dimensions` that is text, repeats included. */
export function dimensionEntries(goal: Goal): { dimension: string; path: JsonPath }[] {
  return arrayOf(goal.content.dimensions).flatMap((dimension, index) =>
    typeof dimension === 'string' ? [{ dimension, path: ['dimensions', index] }] : [],
  );
}

/** The same content, saying that it is this step. */
export function withDeclaredVersion(
  document: JsonDocument,
  { version, supersedes, revision }: Step,
): JsonDocument {
  return revise(
    document,
    (current) => set(current, ['version'], version),
    (current) => set(current, ['supersedes'], supersedes),
    (current) => (revision ? set(current, ['revision'], revision) : remove(current, ['revision'])),
  );
}

export function checkTextOf(value: unknown): CheckText {
  const { assertion, verify, run_in: folder } = objectOf(value);
  return {
    assertion: stringOf(assertion) ?? '',
    verify: stringOf(verify) ?? '',
    ...(typeof folder === 'string' && { run_in: folder }),
  };
}

export function statementOf(goal: Goal | undefined): string {
  return stringOf(goal?.content.goal_statement) ?? '';
}
