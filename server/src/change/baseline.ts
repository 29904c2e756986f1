// How the tests stood when a task began. The goal has counts and what failed. The list of what passed is too long
// for it, so the goal has its digest: a list from anywhere will do, if it has that digest.
import { join } from 'node:path';
import { ignoreIoErrors } from '../base/host/errors';
import { sha256 } from '../base/json/canonical';
import { byCodePoint, stringsOf } from '../base/json/values';
import { MAX_RECORD_BYTES } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { Refusal } from '../protocol/refusal';
import { type TestId, testIdOf, testInWords } from '../protocol/tests';
import type { CodeFiles } from './code-listing';
import { describeCopyFault, RUNNING_START } from './pairs';
import type { Standing } from './pinned-tests';
import { type TestRecord, WHOLE_FILE } from './runners/reporters/records';
import type { Runs } from './runs';
import { SuiteRefusal } from './suite';
import { digestOfTests, testKeyOf, type TestResults, WHOLE_SUITE } from './test-results';

const MOST_FAILING = 2000;
/** As shells, make, Python and Cargo say it. */
const NOT_INSTALLED =
  /^.*(?:: (?:command )?not found$|is not recognized as an|python[\d.]*(?:\.exe)?: No module named|no such command:|make: \S+: No such file).*/m;

function listPathOf({ host }: Workspace, digest: string): string {
  return join(host.stateFolder(), 'baselines', `${sha256(digest)}.json`);
}

/** It only saves a run, so a folder that cannot be written is no fault. */
export function keepPassingList(workspace: Workspace, keys: ReadonlySet<string>): void {
  ignoreIoErrors(() =>
    workspace.host.save(listPathOf(workspace, digestOfTests(keys)), JSON.stringify([...keys])),
  );
}

/** The keys of the tests that pass, less those that failed or were flaky at the start. */
export function steadyPasses(
  results: TestResults,
  { failing, flaky }: Pick<Standing, 'failing' | 'flaky'>,
): Set<string> {
  const keys = new Set(results.having('passed').map(testKeyOf));
  for (const test of [...failing, ...flaky]) keys.delete(testKeyOf(test));
  return keys;
}

/** What passed at the start, if exactly those tests have run again, whatever they gave. */
function passingListByNames(results: TestResults, baseline: Standing): Set<string> | undefined {
  const keys = new Set([...results.having('passed'), ...results.having('failed')].map(testKeyOf));
  for (const test of [...baseline.failing, ...baseline.flaky]) keys.delete(testKeyOf(test));
  return digestOfTests(keys) === baseline.digest ? keys : undefined;
}

/** What passed at the start, if these results or the user's folder can show it without a run. */
export function knownPassingList(
  workspace: Workspace,
  baseline: Standing,
  results: TestResults,
): Set<string> | undefined {
  const passingStill = steadyPasses(results, baseline);
  if (digestOfTests(passingStill) === baseline.digest) return passingStill;
  const kept = stringsOf(
    workspace.readFromDisk(listPathOf(workspace, baseline.digest), MAX_RECORD_BYTES)?.value,
  );
  return digestOfTests(kept) === baseline.digest ? new Set(kept) : undefined;
}

export function reasonSuiteIsUnusable(results: TestResults): string | undefined {
  const missing =
    !results.hasSucceeded &&
    results.testsIn(WHOLE_SUITE).length === 0 &&
    NOT_INSTALLED.exec(results.output)?.[0];
  if (missing) return `a program that the command needs is not installed (${missing.trim()}). Install it`;
  if (results.isWholeCommand) return undefined;
  if (results.wasCutOff) {
    return 'the runner exited before its tests had ended, or gave no results. Find what ends it';
  }

  const tests = results.testsIn(WHOLE_SUITE);
  const hasRun = ({ name, status }: TestRecord): boolean =>
    status === 'passed' || (status === 'failed' && name !== WHOLE_FILE);
  if (tests.some(hasRun)) return undefined;

  const failure = results.having('failed')[0];
  if (failure) return `the suite does not load, or finds no test (${failure.message}). Get one test running`;
  const exitedEarly = tests.find(({ name, message }) => name === WHOLE_FILE && message);
  return exitedEarly
    ? `no test ran in ${exitedEarly.file}: ${exitedEarly.message}. Find what ends it`
    : 'no test ran. Write one';
}

export interface BaselineRun {
  counts: Standing;
  results: TestResults;
}

/** How the tests stand, by one run and another if anything failed. Only what fails both times is failing. */
export async function standingBy(
  results: TestResults,
  runAgain: () => Promise<TestResults>,
): Promise<Standing> {
  const failedFirst = results.having('failed');
  const rerun = failedFirst.length > 0 ? await runAgain() : results;
  const failedEither = new Map(
    [...failedFirst, ...rerun.having('failed')].map((test) => [testKeyOf(test), testIdOf(test)]),
  );
  const sorted = [...failedEither].sort(([a], [b]) => byCodePoint(a, b)).map(([, test]) => test);
  const failedTwice = (test: TestId): boolean => results.fails(test) && rerun.fails(test);
  const failing = sorted.filter(failedTwice);
  const flaky = sorted.filter((test) => !failedTwice(test));

  const passing = steadyPasses(results, { failing, flaky });
  const skipped = results.having('skipped').length;
  return { passed: passing.size, skipped, digest: digestOfTests(passing), failing, flaky };
}

/** In the work tree, for a new task. */
export async function runBaseline(runs: Runs): Promise<BaselineRun> {
  const results = await runs.inPlace();
  const reason = reasonSuiteIsUnusable(results);
  if (reason !== undefined) throw new SuiteRefusal(reason, results.output);

  const failedFirst = results.having('failed');
  if (failedFirst.length > MOST_FAILING) {
    throw new SuiteRefusal(
      `${failedFirst.length} tests fail, and a task records at most ${MOST_FAILING}. Run fewer, with --test`,
      results.output,
    );
  }
  const counts = await standingBy(results, () =>
    runs.againInPlace('Running them again, to find flaky tests'),
  );
  keepPassingList(runs.workspace, steadyPasses(results, counts));
  return { results, counts };
}

/** Runs the starting code with its own tests, to learn which passed. They must be as many as were recorded. */
export async function findPassingList(
  runs: Runs,
  baseline: Standing,
  start: CodeFiles,
): Promise<Set<string>> {
  const results = await runs.inCopy(RUNNING_START, start);
  const passing = steadyPasses(results, baseline);
  // Not all need pass there: the dependencies may have changed, and a test may need what the copy lacks.
  const byNames = passingListByNames(results, baseline);
  if (byNames) return byNames;

  // A flaky test must not condemn the copy.
  if (passing.size < baseline.passed) {
    for (const key of steadyPasses(await runs.againInCopy(RUNNING_START, start), baseline)) passing.add(key);
  }
  if (passing.size >= baseline.passed) return passing;

  const known = new Set([...baseline.failing, ...baseline.flaky].map(testKeyOf));
  const failure = results.having('failed').find((test) => !known.has(testKeyOf(test)));
  const example = failure ? ` (${testInWords(failure)}: ${failure.message})` : '';
  const evidence = `the starting code passes ${passing.size} tests there, and passed ${baseline.passed}${example}`;
  throw new Refusal(await describeCopyFault(runs, evidence));
}
