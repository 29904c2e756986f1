// The parts of a goal that make it a task: its tests, and the baseline that they are held to.
// The goal's hash covers them all, so none can move without a new version.
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import {
  arrayOf,
  type JsonObject,
  numberOf,
  objectOf,
  prettyJson,
  stringOf,
  stringsOf,
} from '../../base/json/values';
import { type Acceptance, type Baseline, type PinnedTests, targetsOf } from '../../change/pinned-tests';
import { acceptedTestOf, pinnedFilesOf, testIdsOf } from '../../goal/checks/tests-record';
import { type Check, type Goal, readGoal } from '../../goal/goal';
import { Refusal } from '../../protocol/refusal';
import { TESTS_CHECK } from '../../protocol/tests';
import { count } from '../../protocol/text';

function ifGiven<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === undefined ? undefined : read(value);
}

function acceptanceOf(value: unknown): Acceptance {
  const { tests, files, base, pinned } = objectOf(value);
  return {
    tests: arrayOf(tests).map(acceptedTestOf),
    files: pinnedFilesOf(files),
    base: stringOf(base),
    pinned: ifGiven(pinned, stringsOf),
  };
}

function baselineOf(value: unknown): Baseline {
  const { commit, uncommitted, passed, skipped, digest, failing, flaky, branched, base, ahead, pinned } =
    objectOf(value);
  return {
    commit: stringOf(commit) ?? '',
    uncommitted: pinnedFilesOf(uncommitted),
    passed: numberOf(passed) ?? 0,
    skipped: numberOf(skipped) ?? 0,
    digest: stringOf(digest) ?? '',
    failing: testIdsOf(failing),
    flaky: testIdsOf(flaky),
    branched: branched === true || undefined,
    base: stringOf(base),
    ahead: ifGiven(ahead, pinnedFilesOf),
    pinned: ifGiven(pinned, stringsOf),
  };
}

function assertionOf(task: PinnedTests): string {
  const targets = targetsOf(task).length;
  const accepted = task.accepted.flatMap(({ tests }) => tests).length;
  const exception = accepted > 0 ? `, but for ${count(accepted, 'accepted change')}` : '';
  const kept = `test that passed still passes as it was written${exception}.`;
  if (task.untested) return `No test need show the change, and every ${kept}`;
  if (task.hasPlan) {
    return targets > 0 ? `${count(targets, 'target')} fixed, and every ${kept}` : `Every ${kept}`;
  }
  if (task.refactor) return `Every ${kept}`;
  const fixed = targets > 0 ? `${count(targets, 'target')} fixed` : 'A new test fails on the starting code';
  return `${fixed}, and every ${kept}`;
}

export function isTaskContent(content: unknown): boolean {
  return objectOf(content).kind === 'task';
}

function readTask(content: JsonObject): { task: PinnedTests; check: Check } {
  const tests = objectOf(content.tests);
  const task = {
    command: stringOf(tests.command) ?? '',
    report: stringOf(tests.report),
    files: stringsOf(tests.files),
    knownFailures: stringsOf(tests.known_failures),
    refactor: tests.refactor === true,
    untested: tests.untested === true || undefined,
    accepted: arrayOf(tests.accepted).map(acceptanceOf),
    baseline: baselineOf(content.baseline),
    hasPlan: content.plan === undefined ? undefined : (true as const),
  };

  // Its `verify` differs whenever its result could, so results and consent can go by it. Receipts hold it, so a
  // key that a stored task lacks must be undefined here.
  const verify = `pinned tests ${sha256(JSON.stringify(task)).slice(0, 12)}: ${task.command}`;
  return { task, check: { path: ['tests'], id: TESTS_CHECK, assertion: assertionOf(task), verify } };
}

const tasks = new WeakMap<JsonObject, ReturnType<typeof readTask>>();

/** A task's tests, and the check that stands for them. Undefined for any other goal. */
export function partsOf({ content }: Goal): ReturnType<typeof readTask> | undefined {
  if (isTaskContent(content) && !tasks.has(content)) tasks.set(content, readTask(content));
  return tasks.get(content);
}

export function taskOf(goal: Goal | undefined): PinnedTests | undefined {
  return goal && partsOf(goal)?.task;
}

export function requireTask({ name }: { name: string }, goal: Goal): PinnedTests {
  const task = taskOf(goal);
  if (!task) throw new Refusal(`${name} is not a task. \`goalpost start\` begins one.`);
  return task;
}

/** Whether whatever meets `now` is sure to meet `was`: it pins the same, and excuses no more. */
export function isTaskAsStrict(after: Goal, before: Goal): boolean {
  const now = taskOf(after);
  const was = taskOf(before);
  if (!now || !was) return false;

  const pinsOf = ({ command, report, baseline, accepted }: PinnedTests): unknown => [
    command,
    report,
    baseline,
    accepted,
  ];
  const exceptionsOf = ({ files }: PinnedTests): string[] =>
    files.filter((pattern) => pattern.startsWith('!'));
  const patternsOf = ({ files }: PinnedTests): string[] =>
    files.filter((pattern) => !pattern.startsWith('!'));
  const isWithinList = (some: string[], all: string[]): boolean => some.every((each) => all.includes(each));
  return (
    isDeepStrictEqual(pinsOf(now), pinsOf(was)) &&
    isWithinList(patternsOf(was), patternsOf(now)) &&
    isWithinList(exceptionsOf(now), exceptionsOf(was)) &&
    isWithinList(now.knownFailures, was.knownFailures) &&
    (was.refactor || !now.refactor) &&
    (was.untested === true || !now.untested)
  );
}

/** Whether it asks less only by naming more known failures. */
export function onlyNamesKnownFailures(after: Goal, before: Goal): boolean {
  const knownFailures = objectOf(before.content.tests).known_failures;
  const tests = { ...objectOf(after.content.tests), known_failures: knownFailures };
  const without = readGoal(new JsonDocument(prettyJson({ ...after.content, tests })));
  return without !== undefined && isTaskAsStrict(without, before);
}
