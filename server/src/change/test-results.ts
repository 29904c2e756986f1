// The results of one run of a suite, by test. A test is its file and its full name.
import { sha256 } from '../base/json/canonical';
import type { TestId } from '../protocol/tests';
import { type TestRecord, type TestStatus, WHOLE_FILE } from './runners/reporters/records';

/** Stands for whatever the command does beside its tests, such as a linter or a coverage floor. */
export const THE_COMMAND: TestId = { file: '', name: 'the test command' };
export const WHOLE_SUITE: TestId = { file: '', name: 'the whole suite' };

const WORSE: Record<TestStatus, number> = { passed: 0, skipped: 1, failed: 2 };

export function testKeyOf({ file, name }: TestId): string {
  return `${file}\0${name}`;
}

export function testWithKey(key: string): TestId {
  const end = key.indexOf('\0');
  return { file: key.slice(0, end), name: key.slice(end + 1) };
}

export function isTheCommand(test: TestId): boolean {
  return testKeyOf(test) === testKeyOf(THE_COMMAND);
}

export function wholeFileOf({ file }: TestId): TestId {
  return { file, name: WHOLE_FILE };
}

/** A runner may also fail to load a file that is source. */
export function filesWithTests(tests: readonly TestId[]): string[] {
  const sure = tests.filter(({ file, name }) => name !== WHOLE_FILE || /test|spec/i.test(file));
  return [...new Set(sure.map(({ file }) => file))];
}

/** What stands for a test: itself, its whole file, and the whole suite. */
export function keysCovering(test: TestId): string[] {
  return [test, wholeFileOf(test), WHOLE_SUITE].map(testKeyOf);
}

export function digestOfTests(keys: Iterable<string>): string {
  return sha256(JSON.stringify([...keys].sort()));
}

export class TestResults {
  readonly #byKey = new Map<string, TestRecord>();
  readonly #byFile = new Map<string, TestRecord[]>();
  /** The keys of tests that gave two results on the same code. */
  readonly flaky = new Set<string>();
  /** Why the command failed, where no failing test explains that. */
  commandFailure: string | undefined;
  /** It exited 0. */
  hasSucceeded = false;
  /** The end of what the command printed. */
  output = '';
  /** A runner that we know was started, whether or not it ran a test. */
  hasRunner = false;
  /** A runner stopped before it had reported all its tests. */
  wasCutOff = false;
  /** A runner left out the files that were not wanted. */
  isPartial = false;
  /** One test file may have acted on another's tests. */
  sharesProcess = false;

  /** Where two share a name, the worse result counts. */
  add(record: TestRecord): void {
    const known = this.#byKey.get(testKeyOf(record));
    if (known) {
      if (WORSE[record.status] > WORSE[known.status]) Object.assign(known, record);
      return;
    }
    this.#byKey.set(testKeyOf(record), record);
    const inFile = this.#byFile.get(record.file) ?? [];
    this.#byFile.set(record.file, inFile);
    inFile.push(record);
  }

  /** These results, with some files' tests as a run of those files gave them. */
  withPart(part: TestResults, files: readonly string[]): TestResults {
    const { commandFailure, hasSucceeded, output, hasRunner } = this;
    const joined = Object.assign(new TestResults(), { commandFailure, hasSucceeded, output, hasRunner });
    const others = this.testsIn(WHOLE_SUITE).filter(
      (test) => !files.includes(test.file) && !part.#byKey.has(testKeyOf(test)),
    );
    for (const [results, tests] of [
      [this, others],
      [part, part.testsIn(WHOLE_SUITE)],
    ] as const) {
      for (const test of tests) {
        joined.add({ ...test });
        if (results.flaky.has(testKeyOf(test))) joined.flaky.add(testKeyOf(test));
      }
    }
    return joined;
  }

  /** Takes another run's word for one test. */
  replace(test: TestId, other: TestResults): void {
    const record = other.resultOf(test);
    const own = this.#byKey.get(testKeyOf(test));
    if (own) Object.assign(own, record);
    else if (record) this.add({ ...record });
  }

  get isWholeCommand(): boolean {
    return this.#byKey.size === 0 && !this.hasRunner;
  }

  get files(): string[] {
    return [...this.#byFile.keys()];
  }

  /** The command is among them only where it is the one test, or has failed. */
  having(status: TestStatus): TestRecord[] {
    const command = this.resultOf(THE_COMMAND);
    const isCounted = command?.status === 'failed' || this.isWholeCommand;
    const records = [...this.#byKey.values(), ...(command && isCounted ? [command] : [])];
    return records.filter((record) => record.status === status);
  }

  testsIn(scope: TestId): readonly TestRecord[] {
    if (testKeyOf(scope) === testKeyOf(WHOLE_SUITE)) return [...this.#byKey.values()];
    if (scope.name === WHOLE_FILE) return this.#byFile.get(scope.file) ?? [];
    return [this.resultOf(scope) ?? []].flat();
  }

  hasNamedTestIn(file: string): boolean {
    return this.#byFile.get(file)?.some(({ name }) => name !== WHOLE_FILE) === true;
  }

  passingIn(scope: TestId): number {
    return this.testsIn(scope).filter(({ status }) => status === 'passed').length;
  }

  /** Undefined where it did not run. A file has passed once a test in it has, and none has failed. */
  resultOf(test: TestId): TestRecord | undefined {
    if (isTheCommand(test)) return this.#resultOfCommand();
    const own = this.#byKey.get(testKeyOf(test));
    if (test.name !== WHOLE_FILE || (own && own.status !== 'passed')) return own;
    const inFile = (status: TestStatus): TestRecord | undefined =>
      this.#byFile.get(test.file)?.find((record) => record.status === status);
    const telling = inFile('failed') ?? inFile('passed') ?? inFile('skipped');
    return telling && { ...telling, name: WHOLE_FILE };
  }

  /** Where tests have failed, nothing is known of the rest of the command. */
  #resultOfCommand(): TestRecord {
    if (this.commandFailure !== undefined) {
      return { ...THE_COMMAND, status: 'failed', message: this.commandFailure };
    }
    if (this.hasSucceeded) return { ...THE_COMMAND, status: 'passed' };
    return { ...THE_COMMAND, status: 'skipped', message: 'tests fail' };
  }

  passes(test: TestId): boolean {
    return this.resultOf(test)?.status === 'passed';
  }

  fails(test: TestId): boolean {
    return this.resultOf(test)?.status === 'failed';
  }

  /** It did not run, because its file or the whole suite failed first. */
  couldNotLoad(test: TestId): boolean {
    if (this.resultOf(test)) return false;
    const hasSuiteFailed = this.#byKey.size === 0 && this.commandFailure !== undefined;
    return hasSuiteFailed || this.#byKey.get(testKeyOf(wholeFileOf(test)))?.status === 'failed';
  }

  /** Why a test did not pass. */
  reasonFor(test: TestId): string {
    const result = this.resultOf(test);
    if (result) return result.message ?? (result.status === 'skipped' ? 'it is skipped' : 'it fails');
    const cause = this.#byKey.get(testKeyOf(wholeFileOf(test)))?.message ?? this.commandFailure;
    return cause === undefined ? 'it did not run' : `it did not run: ${cause}`;
  }

  /** Takes in a second run of the same code. A test that failed in one and passed in the other is flaky. */
  mergeRerun(rerun: TestResults): void {
    for (const test of this.having('failed')) if (rerun.passes(test)) this.flaky.add(testKeyOf(test));
    for (const test of rerun.having('failed')) if (this.passes(test)) this.flaky.add(testKeyOf(test));
    // A runner that stops at its first failure has not run the rest.
    for (const test of rerun.testsIn(WHOLE_SUITE)) if (!this.#byKey.has(testKeyOf(test))) this.add(test);
    if (this.#resultOfCommand().status !== 'skipped') return;
    this.commandFailure = rerun.commandFailure;
    this.hasSucceeded = rerun.hasSucceeded;
  }
}
