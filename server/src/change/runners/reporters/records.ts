// What our reporters write from inside a test runner: a file of JSON lines for each runner's process.
// This folder runs in the user's test processes, so it imports nothing from the rest of Goalpost.

/**
 * Each run has a folder with copies of the reporters, which write their records beside themselves. So they need no
 * variable, which a tool such as Turborepo would drop. This file there has what was put before each variable's value.
 */
export const ADDED_FILE = 'added.json';

/** Where only some test files are wanted, this lists them by their real paths. A runner may run more. */
export const ONLY_FILE = 'only.json';

/** Stands for a file that could not load, or that failed outside any of its tests. */
export const WHOLE_FILE = 'the whole file';

export type TestStatus = 'passed' | 'skipped' | 'failed';

export interface TestRecord {
  /** Absolute, or as the runner named it. Empty where it named none. */
  file: string;
  name: string;
  status: TestStatus;
  message?: string | undefined;
  /** It failed first, and the runner tried it again. */
  isRetried?: boolean | undefined;
}

/** A runner that has `started` and not `ended` was cut off. */
export type RunnerEvent = 'started' | 'ended' | 'watching';

export type RunnerRecord =
  | TestRecord
  | {
      event: RunnerEvent;
      /** At the start: it heeds the list of wanted files. */
      isPartial?: boolean;
      /** At the end: no test file can act on those that the list would leave out. */
      isIsolated?: boolean;
    };

export function fullName(titles: readonly string[]): string {
  return titles.filter(Boolean).join(' > ');
}
