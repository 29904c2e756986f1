// Decides the state of each step. It reads no file and runs nothing.
import { testKeyOf } from '../../../change/test-results';
import { isDoneOrClaimed, type StepState, type StepStatus } from '../../../protocol/steps';
import type { ClaimsResult, TestId } from '../../../protocol/tests';
import type { WordedStep } from './plan';

export interface KnownStep extends WordedStep {
  /** Its words in each version that had it, oldest first. */
  wordings: { version: string; words: string }[];
}

/** A line of the log, about the step that had these words. */
export interface StepRecord {
  kind: 'claim' | 'confirm' | 'reopen';
  words: string;
  tests: TestId[];
}

export interface OwnedTest {
  test: TestId;
  /** The words that it was claimed under. */
  words: string;
  /** Undefined where that step was dropped. */
  step: KnownStep | undefined;
}

/** By any words that each has had. Today's come first. */
export function stepsByWords(steps: readonly KnownStep[]): Map<string, KnownStep> {
  const earlier = steps.flatMap((step) => step.wordings.map(({ words }) => [words, step] as const));
  return new Map([...earlier, ...steps.map((step) => [step.words, step] as const)]);
}

/** By each test's key. A test has one step: the last to claim it. */
export function ownersOf(
  steps: readonly KnownStep[],
  records: readonly StepRecord[],
): Map<string, OwnedTest> {
  const byWords = stepsByWords(steps);
  const owned = records.flatMap(({ words, tests }) =>
    tests.map((test) => ({ test, words, step: byWords.get(words) })),
  );
  return new Map(owned.map((each) => [testKeyOf(each.test), each]));
}

function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

interface Facts {
  holding: OwnedTest[];
  failing: OwnedTest[];
  /** Under any of its wordings, oldest first. */
  records: StepRecord[];
  isBlocked: boolean;
}

function stateOf({ words }: KnownStep, { holding, failing, records, isBlocked }: Facts): StepState {
  if (failing.length > 0) return 'broken';
  if (holding.some((each) => each.words === words)) return 'proved';

  const standing = records.slice(records.findLastIndex(({ kind }) => kind === 'reopen') + 1);
  const asWorded = standing.filter((record) => record.words === words);
  if (asWorded.some(({ kind }) => kind === 'confirm')) return 'confirmed';
  if (asWorded.length > 0) return 'claimed';

  const wasDone = standing.some(({ kind, tests }) => kind === 'confirm' || tests.length > 0);
  if (wasDone || holding.length > 0) return 'reverify';
  return isBlocked ? 'waiting' : 'ready';
}

/** `shown` is what the last run showed, if any has, and `isCurrent` says whether that was on today's code. */
export function decideSteps(
  steps: readonly KnownStep[],
  records: readonly StepRecord[],
  shown: Pick<ClaimsResult, 'provable' | 'failing'> | undefined,
  isCurrent: boolean,
): StepStatus[] {
  const provable = new Set(shown?.provable.map(testKeyOf));
  const failingKeys = new Set(shown?.failing.map(testKeyOf));
  const byWords = stepsByWords(steps);
  const testsOf = groupBy(ownersOf(steps, records).values(), ({ step }) => step);
  const recordsOf = groupBy(records, ({ words }) => byWords.get(words));

  const decided = new Map<string, StepStatus>();
  const isPast = (key: string): boolean => {
    const other = decided.get(key);
    return other !== undefined && isDoneOrClaimed(other);
  };
  return steps.map((step) => {
    const { key, title, dependencies } = step;
    const own = testsOf.get(step) ?? [];
    const holding = own.filter(({ test }) => provable.has(testKeyOf(test)));
    const failing = own.filter(({ test }) => failingKeys.has(testKeyOf(test)));
    const lapsed = own.filter((each) => isCurrent && !holding.includes(each) && !failing.includes(each));
    const facts = {
      holding,
      failing,
      records: recordsOf.get(step) ?? [],
      isBlocked: !dependencies.every(isPast),
    };

    const status: StepStatus = {
      key,
      title,
      dependencies,
      state: stateOf(step, facts),
      tests: own.filter((each) => !lapsed.includes(each)).map(({ test }) => test),
      ...(lapsed.length > 0 && { lapsed: lapsed.map(({ test }) => test) }),
      ...(own.length > 0 && !isCurrent && { current: false as const }),
    };
    decided.set(key, status);
    return status;
  });
}
