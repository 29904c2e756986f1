// A tests check's result as it is stored: cut short in the user's folder, and bare in a receipt.
import {
  arrayOf,
  isObject,
  type JsonObject,
  numberOf,
  objectOf,
  stringOf,
  stringsOf,
} from '../../base/json/values';
import type { PinnedFiles } from '../../change/pinned-tests';
import { STEP_STATES, type StepStatus } from '../../protocol/steps';
import {
  type AcceptedTest,
  byGroup,
  type ChangedTest,
  type ClaimsResult,
  type TestGroup,
  type TestId,
  testIdOf,
  type TestLists,
  type TestOutcome,
  type TestsResult,
} from '../../protocol/tests';

const MOST_STORED = 200;
const MOST_IN_RECEIPT = 20;

export function testLists(tests: Pick<TestsResult, TestGroup | 'changed_files'>, most = Infinity): TestLists {
  return {
    ...byGroup((group) => tests[group].slice(0, most).map(testIdOf)),
    changed_files: tests.changed_files.slice(0, most),
  };
}

export function testsToStore(tests: TestsResult): TestsResult {
  return {
    ...tests,
    ...byGroup((group) => tests[group].slice(0, MOST_STORED)),
  };
}

/** Nothing that a test printed, and no code. */
export function testsForReceipt(tests: TestsResult): TestsResult {
  const bare = (list: readonly ChangedTest[] = []): ChangedTest[] | undefined =>
    list.length > 0 ? list.slice(0, MOST_IN_RECEIPT).map(acceptedTestOf) : undefined;
  return {
    ...testLists(tests, MOST_IN_RECEIPT),
    changed: tests.changed.slice(0, MOST_IN_RECEIPT).map(acceptedTestOf),
    counts: tests.counts,
    whole_command: tests.whole_command,
    refactor: tests.refactor,
    doubt: tests.doubt && 'the tests could not decide it',
    lacks_change: tests.lacks_change,
    claims: tests.claims,
    accepted: bare(tests.accepted),
    edited: bare(tests.edited),
  };
}

export function acceptedTestOf(value: unknown): AcceptedTest {
  const { file, name, passing } = objectOf(value);
  return { file: stringOf(file) ?? '', name: stringOf(name) ?? '', passing: numberOf(passing) ?? 0 };
}

function outcomeFrom(value: unknown): TestOutcome {
  const { file, name, line, message } = objectOf(value);
  return {
    file: stringOf(file) ?? '',
    name: stringOf(name) ?? '',
    line: numberOf(line),
    message: stringOf(message),
  };
}

function changedFrom(value: unknown): ChangedTest {
  const { was, now, changed_in: file } = objectOf(value);
  return {
    ...outcomeFrom(value),
    ...acceptedTestOf(value),
    was: stringsOf(was),
    now: stringsOf(now),
    changed_in: stringOf(file),
  };
}

export function testIdsOf(value: unknown): TestId[] {
  return arrayOf(value).map(outcomeFrom).map(testIdOf);
}

export function pinnedFilesOf(value: unknown): PinnedFiles {
  return Object.fromEntries(
    Object.entries(objectOf(value)).map(([path, entry]) => [path, stringOf(entry) ?? null]),
  );
}

function claimsFrom({ ids, provable, failing }: JsonObject): ClaimsResult {
  return { ids: stringsOf(ids), provable: testIdsOf(provable), failing: testIdsOf(failing) };
}

export function readStepStatuses(value: unknown): StepStatus[] | undefined {
  if (value === undefined) return undefined;
  return arrayOf(value)
    .map(objectOf)
    .map(({ key, title, dependencies, state, tests, current }) => ({
      key: stringOf(key) ?? '',
      title: stringOf(title) ?? '',
      dependencies: stringsOf(dependencies),
      state: STEP_STATES.find((each) => each === state) ?? 'waiting',
      tests: testIdsOf(tests),
      current: current === false ? current : undefined,
    }));
}

export function readTestsResult(value: unknown): TestsResult | undefined {
  if (!isObject(value)) return undefined;
  const listOf = <T>(name: string, read: (each: unknown) => T): T[] | undefined =>
    value[name] === undefined ? undefined : arrayOf(value[name]).map(read);
  const countOf = (name: string): number => numberOf(objectOf(value.counts)[name]) ?? 0;
  return {
    ...byGroup((group) => arrayOf(value[group]).map(outcomeFrom)),
    changed: arrayOf(value.changed).map(changedFrom),
    changed_files: stringsOf(value.changed_files),
    counts: { ...byGroup(countOf), changed_files: countOf('changed_files'), passing: countOf('passing') },
    whole_command: value.whole_command === true,
    refactor: value.refactor === true,
    doubt: stringOf(value.doubt),
    changes: value.changes === 'none' || value.changes === 'tests' ? value.changes : undefined,
    only_docs: value.only_docs === true || undefined,
    lacks_change: value.lacks_change === true || undefined,
    claims: isObject(value.claims) ? claimsFrom(value.claims) : undefined,
    edited: listOf('edited', changedFrom),
    accepted: listOf('accepted', changedFrom),
    failing_before: listOf('failing_before', outcomeFrom),
    done_elsewhere: listOf('done_elsewhere', outcomeFrom),
    changed_source: listOf('changed_source', String),
    named_files: listOf('named_files', String),
    unavailable: listOf('unavailable', String),
  };
}
