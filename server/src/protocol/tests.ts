import { count, listed } from './text';

// What is said of a task's tests. These shapes are JSON output too, so a field that goes needs a line in the changelog.

export interface TestId {
  /** From the top of the repository. Empty where the runner names none. */
  file: string;
  name: string;
}

export interface TestOutcome extends TestId {
  /** From 1, where its title can be found. */
  line?: number | undefined;
  /** Why it does not pass. A test may print a secret, so no receipt has this. */
  message?: string | undefined;
}

/** A test that is held as it was accepted. A whole file or suite stands for its tests where they are many. */
export interface AcceptedTest extends TestId {
  /** How many tests it stands for that must pass. 0 for one that was removed. */
  passing: number;
}

/** It does not pass as it was written, and does not fail as it is written now. That is for a person to decide. */
export interface ChangedTest extends TestOutcome, AcceptedTest {
  /** The lines of it that went, and those that came. */
  was?: string[];
  now?: string[];
  /** The file that has those lines: its own, or a helper or a setting. */
  changed_in?: string | undefined;
}

export const TEST_GROUPS = ['fixed', 'open', 'broken', 'dropped', 'flaky'] as const;
export type TestGroup = (typeof TEST_GROUPS)[number];

/** What a run showed of the tests that a plan's steps have, or could claim. */
export interface ClaimsResult {
  /** The claims whose tests were held as they were written. */
  ids: string[];
  /** Each fails on the base and passes now, or passes and has landed with its claim. */
  provable: TestId[];
  /** Claimed tests that fail, as they are now or as they were written. */
  failing: TestId[];
}

/** What is said beside the groups, each only where there is something to say. */
export interface TestsRemarks {
  /** Why the result is unknown, though nothing is broken. A person may take it all the same. */
  doubt?: string | undefined;
  /** All that differs from the target, where no source does. */
  changes?: 'none' | 'tests' | undefined;
  /** For a task with a plan. */
  claims?: ClaimsResult | undefined;
  /** All the source that differs is documentation. */
  only_docs?: boolean | undefined;
  /** Nothing need be fixed, but there is no change to judge. */
  lacks_change?: boolean | undefined;
  /** Old tests with new text, which still pass as they were written. */
  edited?: ChangedTest[];
  /** Changed tests that a person has taken. */
  accepted?: ChangedTest[];
  /** They fail on the base too. */
  failing_before?: TestOutcome[];
  /** Targets that no longer fail on the base. */
  done_elsewhere?: TestId[];
  /** The first of the source files that differ, where a test was fixed. No rule tells every test's file from source. */
  changed_source?: string[] | undefined;
  /** Those of the changed files in which the runner found named tests. */
  named_files?: string[];
  /** Files that a task pinned while they were uncommitted, and that this clone lacks as they then were. */
  unavailable?: string[];
}

/** The lists that a stored result or a receipt has are cut short, and its counts are not. */
export interface TestsResult extends Record<TestGroup, TestOutcome[]>, TestsRemarks {
  /** Those of `open` and `broken` that can be accepted. */
  changed: ChangedTest[];
  changed_files: string[];
  counts: Record<TestGroup | 'changed_files' | 'passing', number>;
  /** The runner gave no result for each test, so the whole command is the one test. */
  whole_command: boolean;
  /** Nothing need be fixed. */
  refactor: boolean;
}

export interface Dispute {
  id: string;
  /** The check that is said to be wrong. Null for a question. */
  check: string | null;
  reason: string;
  by: string;
  agent: boolean;
  at: string;
}

export type Finish = 'met' | 'abandoned';

export function testInWords({ file, name, line }: TestOutcome): string {
  if (file === '') return name;
  return `${name} (${file}${line === undefined ? '' : `:${line}`})`;
}

/** Each group by file and name alone, as a command's JSON output has them. */
export type TestLists = Record<TestGroup, TestId[]> & { changed_files: string[] };

export function testIdOf({ file, name }: TestId): TestId {
  return { file, name };
}

/** The id of a task's own check. */
export const TESTS_CHECK = 'tests';

/** No test shows the change, and none is waiting to. */
export function lacksProgress({ counts, refactor, changed, doubt }: TestsResult): boolean {
  return !refactor && doubt === undefined && counts.fixed + counts.open + changed.length === 0;
}

export function byGroup<T>(valueOf: (group: TestGroup) => T): Record<TestGroup, T> {
  return Object.fromEntries(TEST_GROUPS.map((group) => [group, valueOf(group)])) as Record<TestGroup, T>;
}

const MOST_TESTS = 4;

/** Many are told by their files. */
export function testsInWords(tests: readonly TestId[]): string {
  if (tests.length <= MOST_TESTS) return tests.map(testInWords).join(', ');
  const files = [...new Set(tests.map(({ file }) => file))];
  return listed(
    files.map((file) => `${count(tests.filter((test) => test.file === file).length, 'test')} in ${file}`),
  );
}
