// The part of a review that needs no goal: the base's tests on today's code, with what the branch's tasks accepted.
import { basename, join } from 'node:path';
import { ignoreIoErrors } from '../../base/host/errors';
import { sha256 } from '../../base/json/canonical';
import { objectOf, prettyJson } from '../../base/json/values';
import { MAX_RECORD_BYTES } from '../../base/store/layout';
import { isWithin } from '../../base/store/paths';
import { userFileFor } from '../../base/store/user-folder';
import { type Branch, type BranchSuite, decideBranch, findBranchSuite } from '../../change/branch';
import { differingNames } from '../../change/code-listing';
import { testFileChanges } from '../../change/file-changes';
import { DEFAULT_TEST_FILES, matcherFor } from '../../change/test-files';
import { failingApartFrom } from '../../change/test-rows';
import type { RunControls } from '../../protocol/operations';
import { type CheckResult, undecided } from '../../protocol/proof';
import type { TestFileChange } from '../../protocol/task-review';
import { type TestId, testIdOf } from '../../protocol/tests';
import { count, listed } from '../../protocol/text';
import { loadCode, requireCode } from '../evidence/code-fingerprints';
import { type DecidedPair, kindOf, type RunRequest, type TopicPair } from '../kind';
import { checkResultFrom } from '../proof/results';
import { DEFAULT_TIMEOUT_SECONDS } from '../proof/run-checks';

export interface BranchReview {
  branch: Branch;
  /** Undefined where the project has no test command. */
  suite: BranchSuite | undefined;
  /** Undefined until the tests have been run on this code. */
  result: CheckResult | undefined;
  testFiles: TestFileChange[];
}

export interface BranchRequest extends Pick<RunRequest, 'sharedRuns'> {
  test?: string | undefined;
  run?: boolean | undefined;
  approve?: boolean | undefined;
  /** A test command that may run, this once. */
  consent?: string | undefined;
  timeout?: number | undefined;
}

/** Whatever differs is a research goal's own writing. */
function touchesOnlyResearch({ top, base, now }: Branch, pairs: readonly TopicPair[]): boolean {
  const folders = pairs
    .filter(({ now: topic }) => !kindOf(topic, topic.saved).review)
    .map(({ now: topic }) => topic.folder);
  const isTestFile = matcherFor([DEFAULT_TEST_FILES]);
  const isResearch = (path: string): boolean =>
    /\.(?:md|jsonl?)$/.test(path) &&
    !isTestFile(path) &&
    folders.some((folder) => folder !== top && isWithin(join(top, path), folder));
  return differingNames(base, now).every(isResearch);
}

function resultPathOf({ workspace, top }: Branch): string {
  return userFileFor(workspace, top, 'review.json');
}

/** All that a result rests on. */
function resultKeyOf({ commit, now }: Branch, suite: BranchSuite, touched: readonly DecidedPair[]): string {
  const goals = touched.map(({ now: topic }) => [topic.saved?.id, topic.log.events.length]);
  return sha256(JSON.stringify([commit, suite, goals, [...now]]));
}

function storedResult(branch: Branch, key: string): CheckResult | undefined {
  const stored = objectOf(branch.workspace.readFromDisk(resultPathOf(branch), MAX_RECORD_BYTES)?.value);
  if (stored.key !== key) return undefined;

  const unsaved = branch.workspace.choices.unsavedCode.find((path) => isWithin(path, branch.top));
  return unsaved === undefined
    ? checkResultFrom(stored)
    : undecided(`${basename(unsaved)} has unsaved edits`);
}

/** A task that is put on the target for someone else to do, or to finish, brings its failing tests with it. */
function openTargetsIn(touched: readonly DecidedPair[]): TestId[] {
  const results = touched.flatMap(
    ({ decision }) => decision?.checks.flatMap(({ tests }) => tests ?? []) ?? [],
  );
  return results.filter(({ changes, claims }) => changes ?? claims).flatMap(({ open }) => open.map(testIdOf));
}

async function runBranch(
  branch: Branch,
  suite: BranchSuite,
  touched: readonly DecidedPair[],
  request: BranchRequest & RunControls,
): Promise<CheckResult> {
  const { workspace, top, now } = branch;
  const { approve, timeout = DEFAULT_TIMEOUT_SECONDS, sharedRuns, signal, onProgress } = request;
  const isApproved = (test: TestId): boolean =>
    approve === true ||
    touched.some((pair) => kindOf(pair.now, pair.now.saved).review?.hasTaken?.(pair, test, now));
  const agreed = { isApproved, mayFail: approve ? openTargetsIn(touched) : [] };

  const result = await decideBranch(branch, suite, agreed, { timeout, sharedRuns, signal, onProgress });
  const written = differingNames(now, await requireCode(workspace, top));
  if (written.length > 0) {
    return undecided(
      `the code changed while the tests ran: ${listed(written, 3)}. If they write these, have git ignore them`,
    );
  }
  return result;
}

/** Undefined where the change has no code to review. */
export async function reviewBranch(
  branch: Branch,
  pairs: readonly TopicPair[],
  touched: readonly DecidedPair[],
  request: BranchRequest & RunControls,
): Promise<BranchReview | undefined> {
  const { workspace, top } = branch;
  // An editor then hears when the code changes.
  if (workspace.live) await loadCode(workspace, { folder: top, commit: undefined });
  if (touchesOnlyResearch(branch, pairs)) return undefined;

  const [ofTask] = touched.flatMap(
    ({ now }) => (now.saved && kindOf(now, now.saved).review?.suite?.(now, now.saved)) ?? [],
  );
  const suite = await findBranchSuite(branch, request.test, ofTask);
  const review = { branch, suite, testFiles: await testFileChanges(workspace, branch, suite?.files) };
  if (!suite) return { ...review, result: undefined };

  const key = resultKeyOf(branch, suite, touched);
  // A test that reviews its own project would never end.
  const mayRun =
    (request.run === true || request.consent === suite.command) && workspace.host.checkedTopic() !== top;
  if (!mayRun) return { ...review, result: storedResult(branch, key) };

  const result = await runBranch(branch, suite, touched, request);
  if (!request.approve) {
    ignoreIoErrors(() =>
      workspace.host.savePrivately(resultPathOf(branch), prettyJson({ format: 1, key, ...result })),
    );
  }
  return { ...review, result };
}

/** What a strict review fails it for. `isHeld` says whether a met task has decided a file. */
export function blockersOfBranch(
  { suite, result, testFiles }: BranchReview,
  { approve }: BranchRequest,
  isHeld: (path: string) => boolean,
): string[] {
  if (!result) {
    const undecidedFiles = testFiles.map(({ path }) => path).filter((path) => !isHeld(path));
    const wayOn = suite ? 'run them with --run' : 'give a test command, or --approve';
    const passes = undecidedFiles.length === 0 || (approve && !suite);
    return passes ? [] : [`changes ${listed(undecidedFiles, 3)}, and nothing has decided that: ${wayOn}`];
  }

  const { tests } = result;
  if (!tests) return ['could not be decided'];
  const { broken } = failingApartFrom(tests, tests.changed);
  const blockers = [
    broken.length > 0 && `breaks ${count(broken.length, 'test')}`,
    tests.changed.length > 0 && `changes ${count(tests.changed.length, 'test')} that no person has accepted`,
    tests.doubt !== undefined && !approve && 'is in doubt, and no person has approved it',
  ];
  return blockers.filter((blocker) => typeof blocker === 'string');
}
