// What is expected of each test.
import type { TestId } from '../protocol/tests';
import type { Acceptance, Standing } from './pinned-tests';
import { WHOLE_FILE } from './runners/reporters/records';
import { keysCovering, testKeyOf, wholeFileOf } from './test-results';

/** Gives the place of the latest acceptance that covers a test. */
export function acceptanceIn(
  accepted: readonly { tests: readonly TestId[] }[],
): (test: TestId) => number | undefined {
  const latest = new Map(
    accepted.flatMap(({ tests }, at) => tests.map((test) => [testKeyOf(test), at] as const)),
  );
  return (test) => {
    if (latest.size === 0) return undefined;
    const places = keysCovering(test).flatMap((key) => latest.get(key) ?? []);
    return places.length === 0 ? undefined : Math.max(...places);
  };
}

export class Expectations {
  /** They failed before the change, and need not pass. */
  readonly knownFailures: TestId[];
  readonly acceptanceOf: (test: TestId) => number | undefined;
  readonly #targets: Set<string>;
  /** Known failures, and what was flaky before. */
  readonly #excused: Set<string>;
  readonly #flaky: Set<string>;

  constructor(
    readonly before: Pick<Standing, 'failing' | 'flaky'>,
    readonly targets: readonly TestId[],
    readonly accepted: readonly Pick<Acceptance, 'tests'>[],
  ) {
    this.#targets = new Set(targets.map(testKeyOf));
    this.knownFailures = before.failing.filter((test) => !this.isTarget(test));
    this.#excused = new Set([...this.knownFailures, ...before.flaky].map(testKeyOf));
    this.acceptanceOf = acceptanceIn(accepted);
    this.#flaky = new Set(before.flaky.map(testKeyOf));
    for (const test of before.failing) this.#flaky.delete(testKeyOf(test));
  }

  isTarget(test: TestId): boolean {
    return this.#targets.has(testKeyOf(test));
  }

  /** It passed at times before the change, and so must still. */
  wasFlaky(test: TestId): boolean {
    return this.#flaky.has(testKeyOf(test));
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
}
