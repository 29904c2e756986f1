// What a task's versions and log say of its steps.
import { sha256 } from '../../../base/json/canonical';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import type { Claim, LogEvent } from '../../../goal/log';
import { isStepId } from '../../../goal/steps';
import { contentOf } from '../../../goal/versions';
import { matchSteps } from './matching';
import { planOf, type TaskPlan, type WordedStep } from './plan';
import type { KnownStep, StepRecord } from './states';

const JUDGED_STEP = 'step ';

/** What a judgement of it has as its `verify`. */
export function verifyOfStep({ words }: WordedStep): string {
  return JUDGED_STEP + words;
}

function followSteps(
  known: readonly KnownStep[],
  before: TaskPlan | undefined,
  after: TaskPlan | undefined,
  version: string,
): KnownStep[] {
  const byWords = new Map(known.map((step) => [step.words, step]));
  return matchSteps(before, after).pairs.map(({ now, was }) => ({
    ...now,
    wordings: [...(byWords.get(was?.words ?? '')?.wordings ?? []), { version, words: now.words }],
  }));
}

/** A goal's steps, each with its wording in every version that had it. A draft follows the current version. */
export function knownStepsOf(topic: GoalFolder, goal: Goal): KnownStep[] {
  return topic.derive(`steps ${goal.id}`, () => {
    const versions = topic.lineage.steps.map(({ version }) => version);
    const place = versions.lastIndexOf(goal.id);
    const earlier = versions
      .slice(0, place < 0 ? undefined : place)
      .flatMap((version) => contentOf(topic, version) ?? []);

    let known: KnownStep[] = [];
    let before: TaskPlan | undefined;
    for (const each of [...earlier, goal]) {
      known = followSteps(known, before, planOf(each), each.id);
      before = planOf(each);
    }
    return known;
  });
}

export function claimsIn(events: readonly LogEvent[]): Claim[] {
  return events.filter((entry) => entry.event === 'claimed');
}

/** The same on every branch that has its line. */
export function idOfClaim({ words, tests, code }: Claim): string {
  return sha256(JSON.stringify([words, tests, code])).slice(0, 12);
}

/** Only a person's judgement counts. */
export function stepRecordsIn(events: readonly LogEvent[]): StepRecord[] {
  return events.flatMap((entry): StepRecord[] => {
    if (entry.event === 'claimed') return [{ kind: 'claim', words: entry.words, tests: entry.tests }];
    if (entry.event !== 'judged' || entry.agent || !isStepId(entry.check)) return [];
    return [
      { kind: entry.met ? 'confirm' : 'reopen', words: entry.verify.slice(JUDGED_STEP.length), tests: [] },
    ];
  });
}
