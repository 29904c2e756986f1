// The tests that a change is held to, and how they stood before it.
import { type AcceptedTest, type TestId, testInWords } from '../protocol/tests';

/** By path: a file's mode and the id of its content, as git writes them, or null for no file. */
export type PinnedFiles = Record<string, string | null>;

/** How the tests stood on some code. */
export interface Standing {
  passed: number;
  skipped: number;
  /** Names the list of tests that passed, which is too long to keep here. */
  digest: string;
  failing: TestId[];
  flaky: TestId[];
}

export interface Baseline extends Standing {
  commit: string;
  /** It began on another branch than the target. */
  branched?: true | undefined;
  /** Where that commit left the target, and how it differed from there: a rebase may drop the commit. */
  base?: string | undefined;
  ahead?: PinnedFiles | undefined;
  /** How the code differed from that commit. */
  uncommitted: PinnedFiles;
  /** The files whose text is in the task's folder. Without this list, all are. */
  pinned?: string[] | undefined;
}

/** Tests that a person took as they then were. */
export interface Acceptance {
  tests: AcceptedTest[];
  /** How the test files then differed from those that the task began with. */
  files: PinnedFiles;
  /** The target's commit then. */
  base?: string | undefined;
  pinned?: string[] | undefined;
}

export interface PinnedTests {
  command: string;
  /** JUnit XML that the command writes, from the folder that it runs in. */
  report: string | undefined;
  /** Patterns for the test files, from the top of the repository. */
  files: string[];
  knownFailures: string[];
  refactor: boolean;
  /** A person took the change with no test that shows it. */
  untested?: true | undefined;
  /** Its steps, and not the task as a whole, need a test that is fixed. */
  hasPlan?: true | undefined;
  accepted: Acceptance[];
  baseline: Baseline;
}

export function matchesText({ file, name }: TestId, text: string): boolean {
  return file.includes(text) || name.includes(text) || text === testInWords({ file, name });
}

/** The tests that failed at the start, and must pass. */
export function targetsOf({ baseline, knownFailures, refactor }: PinnedTests): TestId[] {
  if (refactor) return [];
  return baseline.failing.filter((test) => !knownFailures.some((text) => matchesText(test, text)));
}
