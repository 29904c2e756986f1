// A three-way merge of two goals' content: objects by key, checks and steps by name, and other lists as sets.
import { isDeepStrictEqual } from 'node:util';
import type { JsonDocument } from '../base/json/document';
import { remove, revise, set } from '../base/json/edits';
import { marginAt, render, type Style, styleOf } from '../base/json/style';
import { arrayOf, isObject, type JsonObject, objectOf, prettyJson, stringOf } from '../base/json/values';
import { type Goal, PROVENANCE_KEYS } from './goal';

export interface Clash {
  /** Stands in the merged value, in the place of either side's. */
  token: string;
  path: string;
  ours: unknown;
  theirs: unknown;
}

function entriesByKey(list: unknown): Map<string, unknown> {
  return new Map(
    arrayOf(list).map((entry) => [
      stringOf(objectOf(entry).id ?? objectOf(entry).key) ?? JSON.stringify(entry),
      entry,
    ]),
  );
}

function mergeEntries(sides: Map<string, unknown>[], path: string, clashes: Clash[]): [string, unknown][] {
  const [base, ours, theirs] = sides as [Map<string, unknown>, Map<string, unknown>, Map<string, unknown>];
  return [...new Set([...ours.keys(), ...theirs.keys()])]
    .map((key): [string, unknown] => [
      key,
      mergeValues(base.get(key), ours.get(key), theirs.get(key), path ? `${path}.${key}` : key, clashes),
    ])
    .filter(([, value]) => value !== undefined);
}

function mergeValues(base: unknown, ours: unknown, theirs: unknown, path: string, clashes: Clash[]): unknown {
  if (isDeepStrictEqual(ours, theirs) || isDeepStrictEqual(base, theirs)) return ours;
  if (isDeepStrictEqual(base, ours)) return theirs;
  if (Array.isArray(ours) && Array.isArray(theirs)) {
    return mergeEntries([base, ours, theirs].map(entriesByKey), path, clashes).map(([, value]) => value);
  }
  if (isObject(ours) && isObject(theirs)) {
    return Object.fromEntries(
      mergeEntries(
        [base, ours, theirs].map((side) => new Map(Object.entries(objectOf(side)))),
        path,
        clashes,
      ),
    );
  }
  const token = `\0clash ${clashes.length}`;
  clashes.push({ token, path, ours, theirs });
  return token;
}

function contentIn(goal: Goal | undefined): JsonObject {
  return Object.fromEntries(
    Object.entries(goal?.content ?? {}).filter(([key]) => !PROVENANCE_KEYS.includes(key)),
  );
}

/** The line, or if it holds a clash's token, each side's form of it between git's markers. */
function markClash(
  line: string,
  clashes: readonly Clash[],
  style: Style,
  labels: { ours: string; theirs: string },
): string {
  const clash = clashes.find(({ token }) => line.includes(JSON.stringify(token)));
  if (!clash) return line;

  const lineWith = (value: unknown): string[] =>
    value === undefined
      ? []
      : [line.replace(JSON.stringify(clash.token), () => render(value, style, marginAt(line, line.length)))];
  return [
    `<<<<<<< ${labels.ours}`,
    ...lineWith(clash.ours),
    '=======',
    ...lineWith(clash.theirs),
    `>>>>>>> ${labels.theirs}`,
  ].join('\n');
}

/** A goal's text with other content, changing only the keys that differ. */
function withContent(goal: Goal, content: JsonObject): JsonDocument {
  const own = contentIn(goal);
  const keys = new Set([...Object.keys(own), ...Object.keys(content)]);
  const steps = [...keys]
    .filter((key) => !isDeepStrictEqual(own[key], content[key]))
    .map(
      (key) => (current: JsonDocument) =>
        content[key] === undefined ? remove(current, [key]) : set(current, [key], content[key]),
    );
  return revise(goal.document, ...steps);
}

/** The merged text, in our formatting. Where both sides changed one thing, it has git's markers around just that. */
export function mergeGoals(
  base: Goal | undefined,
  ours: Goal,
  theirs: Goal,
): { text: string; clashes: string[] } {
  const clashes: Clash[] = [];
  const content = objectOf(mergeValues(contentIn(base), contentIn(ours), contentIn(theirs), '', clashes));
  if (clashes.length === 0) return { text: withContent(ours, content).source, clashes: [] };

  const text = prettyJson(content);
  const style = styleOf(text);
  const lines = text
    .split('\n')
    .map((line) => markClash(line, clashes, style, { ours: ours.id, theirs: theirs.id }));
  return { text: lines.join('\n'), clashes: clashes.map(({ path }) => path) };
}
