// What a task expects of each test.
import type { TestId } from '../protocol/tests';
import { targetsOf, type PinnedTests } from './pinned-tests';
import { WHOLE_FILE } from './runners/reporters/records';
import { keysCovering, testKeyOf, wholeFileOf } from './test-results';

export class Expectations {
  readonly targets: TestId[];
  readonly #targets: Set<string>;
  /** Known failures, and what was flaky at the start. */
  readonly #excused: Set<string>;
  /** For each accepted test, file or suite: its latest acceptance. */
  readonly #acceptances = new Map<string, number>();

  constructor(readonly task: PinnedTests) {
    const { failing, flaky } = task.baseline;
    this.targets = targetsOf(task);
    this.#targets = new Set(this.targets.map(testKeyOf));
    this.#excused = new Set([...failing, ...flaky].map(testKeyOf).filter((key) => !this.#targets.has(key)));
    for (const [at, { tests }] of task.accepted.entries()) {
      for (const test of tests) this.#acceptances.set(testKeyOf(test), at);
    }
  }

  isTarget(test: TestId): boolean {
    return this.#targets.has(testKeyOf(test));
  }

  isExcused(test: TestId): boolean {
    return this.#excused.has(testKeyOf(test));
  }

  /** Its file did not load at the start, so the file is the target or the known failure, and speaks for it. */
  isInFailedFile(test: TestId): boolean {
    return (
      test.name !== WHOLE_FILE && (this.isTarget(wholeFileOf(test)) || this.isExcused(wholeFileOf(test)))
    );
  }

  failedAtStart(test: TestId): boolean {
    return this.isTarget(test) || this.isExcused(test) || this.isInFailedFile(test);
  }

  /** The place of the latest acceptance that covers it. */
  acceptanceOf(test: TestId): number | undefined {
    if (this.#acceptances.size === 0) return undefined;
    const places = keysCovering(test).flatMap((key) => this.#acceptances.get(key) ?? []);
    return places.length === 0 ? undefined : Math.max(...places);
  }
}
