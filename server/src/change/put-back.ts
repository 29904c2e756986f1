// Puts changed tests back in their file, and leaves alone whatever else it can.
import type { TestId } from '../protocol/tests';
import { withTestOf } from './test-text';

export interface PutBack {
  text: string;
  /** The tests could not be told from the rest, so any new test in the file goes too. */
  isWholeFile: boolean;
}

/** `kept` are the file's tests that must stay as they are now. Undefined where they cannot. */
export function putTestsBack(
  now: string,
  pinned: string,
  tests: readonly TestId[],
  kept: readonly TestId[],
): PutBack | undefined {
  const current = now.split(/\r?\n/);
  const old = pinned.split(/\r?\n/);
  const lineEnd = (now || pinned).includes('\r\n') ? '\r\n' : '\n';
  const withAll = (into: string[], from: string[], wanted: readonly TestId[]): string[] | undefined =>
    wanted.reduce<string[] | undefined>((lines, test) => lines && withTestOf(lines, from, test), into);

  const alone = tests.length > 0 ? withAll(current, old, tests) : undefined;
  const lines = alone ?? withAll(old, current, kept);
  return lines && { text: lines.join(lineEnd), isWholeFile: !alone };
}
