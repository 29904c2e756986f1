import type { TestId } from '../protocol/tests';
import { testKeyOf } from './test-results';

// A test's name may hold an id, a time or an address that is new in each run. Such a test is known by its place.

const VARYING = new RegExp(
  [
    String.raw`\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b`,
    String.raw`\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d\.\d+Z?`,
    String.raw`\b[12]\d{12}\b`,
    String.raw`\b0\.\d{14,}`,
    String.raw`(?<= at )0x[\da-f]{6,}`,
  ].join('|'),
  'gi',
);

/** Call it once for each run. What a test's own file spells out does not vary. */
export function steadyNamer(textOf: (file: string) => string): (test: TestId) => string {
  const places = new Map<string, Map<string, number>>();
  return ({ file, name }) => {
    const steady = name.replace(VARYING, (value) => (textOf(file).includes(value) ? value : '…'));
    if (steady === name) return name;

    const key = testKeyOf({ file, name: steady });
    const known = places.get(key) ?? new Map<string, number>();
    places.set(key, known);
    const place = known.get(name) ?? known.size + 1;
    known.set(name, place);
    return place === 1 ? steady : `${steady} (${place})`;
  };
}
