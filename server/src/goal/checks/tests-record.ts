// A tests check's result as it is stored: cut short in the user's folder, and bare in a receipt.
import { arrayOf, isObject, numberOf, objectOf, stringOf, stringsOf } from '../../base/json/values';
import {
  byGroup,
  testIdOf,
  type AcceptedTest,
  type ChangedTest,
  type TestGroup,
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
  return {
    ...testLists(tests, MOST_IN_RECEIPT),
    changed: tests.changed.slice(0, MOST_IN_RECEIPT).map(acceptedTestOf),
    counts: tests.counts,
    whole_command: tests.whole_command,
    refactor: tests.refactor,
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

export function readTestsResult(value: unknown): TestsResult | undefined {
  if (!isObject(value)) return undefined;
  const countOf = (name: string): number => numberOf(objectOf(value.counts)[name]) ?? 0;
  return {
    ...byGroup((group) => arrayOf(value[group]).map(outcomeFrom)),
    changed: arrayOf(value.changed).map(changedFrom),
    changed_files: stringsOf(value.changed_files),
    counts: { ...byGroup(countOf), changed_files: countOf('changed_files'), passing: countOf('passing') },
    whole_command: value.whole_command === true,
    refactor: value.refactor === true,
  };
}
