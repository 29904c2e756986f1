// What our reporters write from inside a test runner: a file of JSON lines for each runner's process.
// This folder runs in the user's test processes, so it imports nothing from the rest of Goalpost.

/** Names the folder for the records. Only the outermost runner sees it. */
export const RECORDS_VARIABLE = 'GOALPOST_RECORDS';
/** The variables that we changed, as JSON, each with the value that the user had. */
export const RESTORE_VARIABLE = 'GOALPOST_RESTORE';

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

export type RunnerRecord = TestRecord | { event: RunnerEvent };

export function fullName(titles: readonly string[]): string {
  return titles.filter(Boolean).join(' > ');
}
