// A task pins tests anew at each acceptance and each claim. The last record that has a test says how it is held.
import { acceptanceIn } from '../../change/expectations';
import { WHOLE_FILE } from '../../change/runners/reporters/records';
import type { PinnedRecord } from '../../change/starting-code';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import type { TestId } from '../../protocol/tests';
import { claimPinsOf } from './steps/standing';
import { requireTask } from './task';

export interface TestsRecord extends PinnedRecord {
  tests: TestId[];
}

/** Oldest first. */
function recordsOf(topic: GoalFolder, goal: Goal): TestsRecord[] {
  const { accepted } = requireTask(topic, goal);
  const claimsAfter = (acceptances: number): TestsRecord[] =>
    claimPinsOf(topic, goal)
      .filter(({ claim }) => Math.min(claim.acceptances, accepted.length) === acceptances)
      .map(({ claim, tests }) => ({ ...claim, tests }));
  return [...claimsAfter(0), ...accepted.flatMap((each, at) => [each, ...claimsAfter(at + 1)])];
}

/** `held` is undefined for a test that is as the task began with it. `later` are the records that came after. */
export function findRecordOf(
  topic: GoalFolder,
  goal: Goal,
  test: TestId | undefined,
): { held: TestsRecord | undefined; later: TestsRecord[] } {
  const records = recordsOf(topic, goal);
  // A file stands for its changed tests where they are many.
  const isWithinIt = ({ file }: TestId): boolean => test?.name === WHOLE_FILE && file === test.file;
  const place =
    (test && acceptanceIn(records)(test)) ?? records.findLastIndex(({ tests }) => tests.some(isWithinIt));
  return { held: records[place], later: records.slice(place + 1) };
}
