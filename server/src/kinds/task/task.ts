// The parts of a goal that make it a task: its tests, and the baseline that they are held to.
// The goal's hash covers them all, so none can move without a new version.
import { sha256 } from '../../base/json/canonical';
import { arrayOf, type JsonObject, numberOf, objectOf, stringOf, stringsOf } from '../../base/json/values';
import type { CheckText } from '../../protocol/proof';
import type { AcceptedTest, TestId } from '../../protocol/tests';
import { count } from '../../protocol/text';

/** By path: a file's mode and the id of its content, as git writes them, or null for no file. */
export type PinnedFiles = Record<string, string | null>;

export interface Baseline {
  commit: string;
  /** How the code differed from that commit. */
  uncommitted: PinnedFiles;
  passed: number;
  skipped: number;
  /** Names the list of tests that passed, which is too long to keep here. */
  digest: string;
  failing: TestId[];
  flaky: TestId[];
}

/** Tests that a person took as they then were. */
export interface Acceptance {
  tests: AcceptedTest[];
  /** How the test files then differed from those that the task began with. */
  files: PinnedFiles;
}

export interface Task {
  command: string;
  /** JUnit XML that the command writes, from the folder that it runs in. */
  report: string | undefined;
  /** Patterns for the test files, from the top of the repository. */
  files: string[];
  knownFailures: string[];
  refactor: boolean;
  accepted: Acceptance[];
  baseline: Baseline;
}

function testIdsOf(value: unknown): TestId[] {
  return arrayOf(value)
    .map(objectOf)
    .map(({ file, name }) => ({ file: stringOf(file) ?? '', name: stringOf(name) ?? '' }));
}

export function acceptedTestOf(value: unknown): AcceptedTest {
  const { file, name, passing } = objectOf(value);
  return { file: stringOf(file) ?? '', name: stringOf(name) ?? '', passing: numberOf(passing) ?? 0 };
}

function pinnedFilesOf(value: unknown): PinnedFiles {
  return Object.fromEntries(
    Object.entries(objectOf(value)).map(([path, entry]) => [path, stringOf(entry) ?? null]),
  );
}

function baselineOf(value: unknown): Baseline {
  const { commit, uncommitted, passed, skipped, digest, failing, flaky } = objectOf(value);
  return {
    commit: stringOf(commit) ?? '',
    uncommitted: pinnedFilesOf(uncommitted),
    passed: numberOf(passed) ?? 0,
    skipped: numberOf(skipped) ?? 0,
    digest: stringOf(digest) ?? '',
    failing: testIdsOf(failing),
    flaky: testIdsOf(flaky),
  };
}

export function isTaskContent(content: unknown): boolean {
  return objectOf(content).kind === 'task';
}

export function readTask(content: JsonObject): Task | undefined {
  if (!isTaskContent(content)) return undefined;
  const tests = objectOf(content.tests);
  return {
    command: stringOf(tests.command) ?? '',
    report: stringOf(tests.report),
    files: stringsOf(tests.files),
    knownFailures: stringsOf(tests.known_failures),
    refactor: tests.refactor === true,
    accepted: arrayOf(tests.accepted)
      .map(objectOf)
      .map((each) => ({ tests: arrayOf(each.tests).map(acceptedTestOf), files: pinnedFilesOf(each.files) })),
    baseline: baselineOf(content.baseline),
  };
}

export function matchesText({ file, name }: TestId, text: string): boolean {
  return file.includes(text) || name.includes(text);
}

/** The tests that failed at the start, and must pass. */
export function targetsOf({ baseline, knownFailures, refactor }: Task): TestId[] {
  if (refactor) return [];
  return baseline.failing.filter((test) => !knownFailures.some((text) => matchesText(test, text)));
}

function assertionOf(task: Task): string {
  const targets = targetsOf(task).length;
  const accepted = task.accepted.flatMap(({ tests }) => tests).length;
  const exception = accepted > 0 ? `, but for ${count(accepted, 'accepted change')}` : '';
  const kept = `test that passed still passes as it was written${exception}.`;
  if (task.refactor) return `Every ${kept}`;
  const fixed = targets > 0 ? `${count(targets, 'target')} fixed` : 'A new test fails on the starting code';
  return `${fixed}, and every ${kept}`;
}

export const TESTS_CHECK = 'tests';

/** A task's tests as a check. Its `verify` differs whenever its result could, so results and consent can go by it. */
export function testsCheckOf(task: Task): CheckText {
  const digest = sha256(JSON.stringify(task)).slice(0, 12);
  return { assertion: assertionOf(task), verify: `pinned tests ${digest}: ${task.command}` };
}
