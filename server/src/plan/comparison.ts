// What differs between two plans.
import { isDeepStrictEqual } from 'node:util';
import { arrayOf, objectOf, stringOf, stringsOf, type JsonObject } from '../base/json/values';
import { shorten } from '../protocol/text';

export interface PlanDifference {
  added: string[];
  removed: string[];
  changed: string[];
  /** The same in words, with what changed in each item and outside them. */
  lines: string[];
}

function itemsOf(plan: JsonObject): Map<string, JsonObject> {
  return new Map(
    arrayOf(plan.work)
      .map(objectOf)
      .map((item) => [String(item.key), item]),
  );
}

function fieldChanges(before: JsonObject, after: JsonObject, fields: string[], longest: number): string[] {
  // The order of dependencies means nothing, and nor does white space that Harnery trims.
  const plain = (field: string, value: unknown): string =>
    JSON.stringify(
      field === 'dependencies'
        ? [...new Set(stringsOf(value).map((name) => name.trim()))].sort()
        : (value ?? null),
      (_, part: unknown) => (typeof part === 'string' ? part.trim() : part),
    );
  return fields.flatMap((field) => {
    const was = plain(field, before[field]);
    const now = plain(field, after[field]);
    return was === now ? [] : [`${field}: ${shorten(was, 120)} → ${shorten(now, longest)}`];
  });
}

/** By key, so that moving an item is no change to it. With `isWhole`, what is new is given in full. */
export function planDifference(before: JsonObject, after: JsonObject, isWhole = false): PlanDifference {
  const longest = isWhole ? Infinity : 120;
  const addedInWords = (item: JsonObject = {}): string =>
    isWhole ? JSON.stringify(item) : (stringOf(item.title) ?? '');
  const old = itemsOf(before);
  const now = itemsOf(after);
  const added = [...now.keys()].filter((key) => !old.has(key));
  const removed = [...old.keys()].filter((key) => !now.has(key));
  const edits = [...now].flatMap(([key, item]) =>
    old.has(key)
      ? fieldChanges(
          old.get(key) ?? {},
          item,
          ['title', 'objective', 'acceptance', 'dependencies', 'template'],
          longest,
        ).map((words) => ({ key, words }))
      : [],
  );
  const isReordered = !isDeepStrictEqual(
    [...old.keys()].filter((key) => now.has(key)),
    [...now.keys()].filter((key) => old.has(key)),
  );
  return {
    added,
    removed,
    changed: [...new Set(edits.map(({ key }) => key))],
    lines: [
      ...added.map((key) => `added ${key}: ${addedInWords(now.get(key))}`),
      ...removed.map((key) => `removed ${key}`),
      ...edits.map(({ key, words }) => `changed ${key}, ${words}`),
      ...(isReordered ? ['reordered the items'] : []),
      ...fieldChanges(before, after, ['decision', 'rationale', 'milestone'], longest).map(
        (words) => `changed ${words}`,
      ),
    ],
  };
}
