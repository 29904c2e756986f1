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

interface StepHistory {
  /** Each with its wording in every version that had it. */
  known: KnownStep[];
  /** As they last were. */
  dropped: KnownStep[];
}

function followSteps(history: StepHistory, before: TaskPlan | undefined, after: Goal): StepHistory {
  const byWords = new Map(history.known.map((step) => [step.words, step]));
  const { pairs, dropped } = matchSteps(before, planOf(after));
  const known = pairs.map(({ now, was }) => ({
    ...now,
    wordings: [...(byWords.get(was?.words ?? '')?.wordings ?? []), { version: after.id, words: now.words }],
  }));
  const hasReturned = ({ words }: WordedStep): boolean => known.some((step) => step.words === words);
  const newlyDropped = dropped.flatMap(({ words }) => byWords.get(words) ?? []);
  return { known, dropped: [...history.dropped.filter((step) => !hasReturned(step)), ...newlyDropped] };
}

/** A draft follows the current version. */
export function stepHistoryOf(topic: GoalFolder, goal: Goal): StepHistory {
  return topic.derive(`steps ${goal.id}`, () => {
    const versions = topic.lineage.steps.map(({ version }) => version);
    const place = versions.lastIndexOf(goal.id);
    const earlier = versions
      .slice(0, place < 0 ? undefined : place)
      .flatMap((version) => contentOf(topic, version) ?? []);

    let history: StepHistory = { known: [], dropped: [] };
    let before: TaskPlan | undefined;
    for (const each of [...earlier, goal]) {
      history = followSteps(history, before, each);
      before = planOf(each);
    }
    return history;
  });
}

export function knownStepsOf(topic: GoalFolder, goal: Goal): KnownStep[] {
  return stepHistoryOf(topic, goal).known;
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
