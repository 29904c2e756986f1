// What differs between two versions of a goal, in words.
import { isDeepStrictEqual } from 'node:util';
import { isObject, objectOf, stringsOf } from '../json/values';
import { quote } from '../protocol/text';
import { checksOf, PROVENANCE_KEYS, type Goal } from './goal';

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
  const old = checksOf(before);
  const now = checksOf(after);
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

function objectChanges(name: string, before: unknown, after: unknown, checks: string[]): string[] {
  const old = new Map(Object.entries(objectOf(before)));
  const now = new Map(Object.entries(objectOf(after)));
  const isTop = name === '';
  const keys = [...new Set([...old.keys(), ...now.keys()])].filter(
    (key) => !isTop || !PROVENANCE_KEYS.includes(key),
  );
  return keys.flatMap((key) =>
    valueChanges(isTop ? key : `${name}.${key}`, old.get(key), now.get(key), checks),
  );
}

/** Empty where no more can be said than that the value changed. */
function detailedChanges(name: string, before: unknown, after: unknown, checks: string[]): string[] {
  if (name === 'completion_condition.checks') return checks;
  if (isObject(before) || isObject(after)) return objectChanges(name, before, after, checks);
  if (Array.isArray(before) || Array.isArray(after)) {
    return listChanges(name, stringsOf(before), stringsOf(after), name === 'dimensions' ? String : quote);
  }
  if (typeof before === 'number' || typeof after === 'number') {
    return [`${name}: ${JSON.stringify(before) ?? 'none'} → ${JSON.stringify(after) ?? 'none'}`];
  }
  return [];
}

/** `checks` is what to say if the list of checks is among the differences. */
function valueChanges(name: string, before: unknown, after: unknown, checks: string[]): string[] {
  if (isDeepStrictEqual(before, after)) return [];

  const changes = detailedChanges(name, before, after, checks);
  if (changes.length > 0 || name === '') return changes;
  if (before === undefined) return [`${name}: added`];
  return [`${name}: ${after === undefined ? 'removed' : 'changed'}`];
}

/** What differs between two versions, a line each. Empty exactly when their ids are the same. */
export function differences(before: Goal, after: Goal): string[] {
  if (before.id === after.id) return [];
  const changes = valueChanges('', before.content, after.content, checkChanges(before, after));
  return changes.length > 0 ? changes : ['a number is spelt differently'];
}
