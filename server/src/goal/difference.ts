// What differs between two versions of a goal, in words.
import { isDeepStrictEqual } from 'node:util';
import { isObject, objectOf, stringsOf } from '../base/json/values';
import { quote } from '../protocol/text';
import { PROVENANCE_KEYS, writtenChecksOf, type Goal } from './goal';
import { kindOf } from './kind';

function listChanges(
  name: string,
  before: string[],
  after: string[],
  show: (entry: string) => string,
): string[] {
  const had = new Set(before);
  const has = new Set(after);
  const changes = [
    ...[...had].filter((entry) => !has.has(entry)).map((entry) => `${name}: removed ${show(entry)}`),
    ...[...has].filter((entry) => !had.has(entry)).map((entry) => `${name}: added ${show(entry)}`),
  ];
  if (changes.length > 0 || isDeepStrictEqual(before, after)) return changes;
  return [`${name}: ${before.length === after.length ? 'reordered' : 'repeats changed'}`];
}

function checkChanges(before: Goal, after: Goal): string[] {
  const old = writtenChecksOf(before);
  const now = writtenChecksOf(after);
  const edited = now.flatMap((check) => {
    const was = old.find(({ id }) => id === check.id);
    return (['assertion', 'verify'] as const)
      .filter((key) => was && was[key] !== check[key])
      .map((key) => `checks: changed the ${key} of ${check.id}`);
  });
  return [
    ...listChanges(
      'checks',
      old.map(({ id }) => id),
      now.map(({ id }) => id),
      String,
    ),
    ...edited,
  ];
}

/** By name, for the lists whose entries are objects: what to say if that list is among the differences. */
type ListWords = ReadonlyMap<string, string[]>;

function objectChanges(name: string, before: unknown, after: unknown, lists: ListWords): string[] {
  const old = new Map(Object.entries(objectOf(before)));
  const now = new Map(Object.entries(objectOf(after)));
  const isTop = name === '';
  const keys = [...new Set([...old.keys(), ...now.keys()])].filter(
    (key) => !isTop || !PROVENANCE_KEYS.includes(key),
  );
  return keys.flatMap((key) =>
    valueChanges(isTop ? key : `${name}.${key}`, old.get(key), now.get(key), lists),
  );
}

/** Empty where no more can be said than that the value changed. */
function detailedChanges(name: string, before: unknown, after: unknown, lists: ListWords): string[] {
  const ofList = lists.get(name);
  if (ofList) return ofList;
  if (isObject(before) || isObject(after)) return objectChanges(name, before, after, lists);
  if (Array.isArray(before) || Array.isArray(after)) {
    return listChanges(name, stringsOf(before), stringsOf(after), name === 'dimensions' ? String : quote);
  }
  if (typeof before === 'number' || typeof after === 'number') {
    return [`${name}: ${JSON.stringify(before) ?? 'none'} → ${JSON.stringify(after) ?? 'none'}`];
  }
  return [];
}

function valueChanges(name: string, before: unknown, after: unknown, lists: ListWords): string[] {
  if (isDeepStrictEqual(before, after)) return [];

  const changes = detailedChanges(name, before, after, lists);
  if (changes.length > 0 || name === '') return changes;
  if (before === undefined) return [`${name}: added`];
  return [`${name}: ${after === undefined ? 'removed' : 'changed'}`];
}

/** What differs between two versions, a line each. Empty exactly when their ids are the same. */
export function differences(before: Goal, after: Goal): string[] {
  if (before.id === after.id) return [];
  const lists = new Map([
    ['completion_condition.checks', checkChanges(before, after)],
    ...(kindOf(undefined, after).listChanges?.(before, after) ?? []),
  ]);
  const changes = valueChanges('', before.content, after.content, lists);
  return changes.length > 0 ? changes : ['a number is spelt differently'];
}
