// A plan's steps as the rows of a report, one for each.
import { basename } from 'node:path';
import { testKeyOf } from '../../../change/test-results';
import type { Goal } from '../../../goal/goal';
import type { GoalFolder } from '../../../goal/goal-folder';
import type { CheckStatus } from '../../../protocol/proof';
import { type Action, type Group, onlyIf, type Row, rowsOf } from '../../../protocol/report';
import {
  awaitsConfirming,
  isDone,
  isDoneOrClaimed,
  isWorkable,
  stateInWords,
  stepChangesInWords,
  type StepStatus,
} from '../../../protocol/steps';
import type { TaskReview } from '../../../protocol/task-review';
import { testInWords, testsInWords } from '../../../protocol/tests';
import { listed, shorten } from '../../../protocol/text';
import { knownStepsOf, stepHistoryOf, stepRecordsIn, verifyOfStep } from './history';
import { changesIn, matchSteps } from './matching';
import { planOf, type WordedStep } from './plan';
import { isEdited, planPathOf, savedPlanOf } from './plan-file';
import { wayOnFrom } from './reshaping';
import { type OwnedTest, ownersOf } from './states';

/** What more there is to say of its state. `all` is the plan's steps. */
export function noteOn(step: StepStatus, all: readonly StepStatus[]): string | undefined {
  const { state, dependencies, lapsed = [], tests, current, ticked } = step;
  const awaited = (): string[] =>
    all.filter((other) => dependencies.includes(other.key) && !isDoneOrClaimed(other)).map(({ key }) => key);
  const notes = [
    state === 'waiting' && `it waits for ${listed(awaited())}`,
    state === 'reverify' && "its words changed, so it needs a new test or a person's word",
    state === 'claimed' && current !== false && tests.length + lapsed.length === 0 && 'no test shows it',
    lapsed.length > 0 && `gone, flaky, or no longer failing on the base: ${testsInWords(lapsed)}`,
    ticked && !isDoneOrClaimed(step) && 'it is ticked, with no proof',
  ];
  return notes.filter(Boolean).join('; ') || undefined;
}

/** What a person can do with it. */
export function actionsOn(step: StepStatus): Action[] {
  const { key, state, current } = step;
  const confirm = { title: 'Confirm', command: 'judge', given: { check: key, met: true } };
  if (awaitsConfirming(step)) {
    return [confirm, { title: 'Reopen', command: 'judge', given: { check: key, unmet: true } }];
  }
  if (state === 'broken' || (current === false && state !== 'reverify')) {
    return [{ title: 'Run Tests', command: 'runChecks' }];
  }

  const prove = { title: 'Prove Step', command: 'prove', given: { step: key } };
  return [...onlyIf(isWorkable(step), prove), ...onlyIf(state === 'reverify', confirm)];
}

function statusOfStep(step: StepStatus): CheckStatus | undefined {
  if (step.current === false) return undefined;
  if (isDone(step)) return 'met';
  return step.state === 'broken' ? 'unmet' : undefined;
}

function confirmationOf({ log }: GoalFolder, step: WordedStep | undefined): string[] {
  const verify = step && verifyOfStep(step);
  const last = log.events.findLast((entry) => entry.event === 'judged' && entry.verify === verify);
  return last?.event === 'judged' ? [`${last.met ? 'by' : 'reopened by'} ${last.by}: ${last.basis}`] : [];
}

function planFileRows(topic: GoalFolder, goal: Goal): { edited: Row[]; gone: Row[] } {
  const path = planPathOf(topic, goal);
  const saved = savedPlanOf(topic, goal);
  if (path === undefined || !saved) return { edited: [], gone: [] };

  const link = { text: basename(path), path };
  if (saved.fault) {
    const text = ` cannot be used: ${saved.fault}. The steps and their proofs stand. ${wayOnFrom(saved)}`;
    const rows = [{ link, text }];
    return saved.isGone ? { edited: [], gone: rows } : { edited: rows, gone: [] };
  }
  if (!isEdited(goal, saved)) return { edited: [], gone: [] };

  const cost = changesIn(matchSteps(planOf(goal), { ...planOf(goal), steps: saved.steps }));
  const text = ` has an edit of ${goal.id} that is not recorded: ${stepChangesInWords(cost)}`;
  const reshape = { title: 'Reshape', command: 'reshape', isPrimary: true };
  return { edited: [{ link, text, actions: [reshape] }], gone: [] };
}

/** A proved step may be dropped with no easing, and its code and tests may then go. So each is shown for good. */
function droppedStepRows(topic: GoalFolder, goal: Goal, owners: readonly OwnedTest[]): Row[] {
  return stepHistoryOf(topic, goal).dropped.map((step) => {
    const wordings = new Set(step.wordings.map(({ words }) => words));
    const tests = owners.filter(({ words }) => wordings.has(words)).map(({ test }) => test);
    return {
      text: `${step.key}: ${shorten(step.title, 200)}`,
      details: tests.length > 0 ? [`no longer held: ${testsInWords(tests)}`] : [],
    };
  });
}

/** Claims to confirm come first. Nothing shows that a test is about its step, so a review names each. */
export function stepGroups(
  topic: GoalFolder,
  goal: Goal,
  { steps, finished, tests }: TaskReview,
  isReview: boolean,
): Group[] {
  if (!steps) return [];
  const known = knownStepsOf(topic, goal);
  const rowOf = (step: StepStatus): Row => ({
    text: `${stateInWords(step)}  ${step.key}: ${shorten(step.title, 200)}`,
    status: statusOfStep(step),
    details: [
      ...(isReview || step.tests.length === 0 ? step.tests.map(testInWords) : [testsInWords(step.tests)]),
      ...[noteOn(step, steps) ?? []].flat(),
      ...confirmationOf(topic, known[steps.indexOf(step)]),
    ],
    isOpenWork: isWorkable(step),
    actions: finished || step.current === false ? [] : actionsOn(step),
  });

  const toConfirm = finished ? [] : steps.filter(awaitsConfirming);
  const confirmAll = {
    title: `Confirm All ${toConfirm.length}`,
    command: 'judge',
    given: { check: toConfirm.map(({ key }) => key).join(), met: true },
  };
  const owners = ownersOf(known, stepRecordsIn(topic.log.events));
  // A claim that is being made is in the steps, and not yet in the log.
  const claimed = new Set([...owners.keys(), ...steps.flatMap((step) => step.tests.map(testKeyOf))]);
  const unclaimed = (tests?.claims?.provable ?? []).filter((test) => !claimed.has(testKeyOf(test)));
  const { edited, gone } = planFileRows(topic, goal);

  return [
    { label: 'Edited plan', rows: edited, isDecision: true, isOpenWork: true },
    {
      label: 'To confirm',
      rows: toConfirm.map(rowOf),
      isDecision: true,
      actions: onlyIf(toConfirm.length > 1, confirmAll),
    },
    { label: 'Steps', rows: steps.filter((step) => !toConfirm.includes(step)).map(rowOf) },
    {
      label: 'Unclaimed',
      rows: rowsOf([
        unclaimed.length > 0 && `${testsInWords(unclaimed)}: fixed, and no step has claimed that`,
      ]),
      isOpenWork: true,
    },
    {
      label: 'Dropped step',
      rows: droppedStepRows(topic, goal, [...owners.values()]),
    },
    { label: 'Plan', rows: gone },
  ];
}

/** For a shell. */
export function stepAdvice({ steps }: TaskReview): string[] {
  const toConfirm = steps?.filter(awaitsConfirming).map(({ key }) => key) ?? [];
  const next = steps?.find(({ state }) => state === 'ready' || state === 'reverify');
  return [
    ...(toConfirm.length > 0
      ? [`A person confirms a claim with: goalpost judge ${toConfirm.join()} --met --basis "…"`]
      : []),
    ...(next ? [`When a step is done: goalpost prove --step ${next.key}`] : []),
  ];
}
