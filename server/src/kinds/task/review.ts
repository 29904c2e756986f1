// Gathers what a person must know of a task, from a decision and the task's records. It runs nothing.
import { noTests } from '../../change/classify';
import { isRunnerSetting } from '../../change/test-files';
import { keysCovering, testKeyOf } from '../../change/test-results';
import { recordedFolderOf } from '../../goal/checks/command-folder';
import { testLists } from '../../goal/checks/tests-record';
import { differences } from '../../goal/difference';
import { statementOf, taskOf, type Goal, type Step } from '../../goal/goal';
import { baseOfDraft } from '../../goal/goal-state';
import { finishOf, openDisputes } from '../../goal/life';
import type { LogEvent } from '../../goal/log';
import { checkChangesOf } from '../../goal/proof/easing';
import { easedByMerge, easedEventsBy, mergeParentsOf } from '../../goal/proof/easing-history';
import { contentOf } from '../../goal/versions';
import type { CheckState, Decision } from '../../protocol/proof';
import type { EasedVersion, Headline, TaskReview } from '../../protocol/task-review';
import type { Dispute, TestId, TestsResult } from '../../protocol/tests';
import { Topic } from '../research/topic';
import { targetsOf } from './task';

/** Of the version before a goal, and the parents of its merge, those that asked more than it does. */
function goalsEasedBy(topic: Topic, goal: Goal, before: Goal): Goal[] {
  const parents = easedByMerge(topic, mergeParentsOf(topic, goal.id), goal).map(({ parent }) => parent);
  const easesOwn = checkChangesOf(before, goal).some(({ eased }) => eased);

  return [...new Map([...(easesOwn ? [before] : []), ...parents].map((each) => [each.id, each])).values()];
}

/** Each version that eased a check, met or not: the code may change afterwards. */
export function easedVersions(topic: Topic, steps: readonly Step[] = topic.lineage.steps): EasedVersion[] {
  const logged = topic.log.events.filter((entry) => entry.event === 'eased');
  return steps.flatMap(({ version, supersedes, revision }): EasedVersion[] => {
    const before = supersedes === null ? undefined : contentOf(topic, supersedes);
    const after = contentOf(topic, version);
    const lines = logged.filter((entry) => entry.version === version);
    const isEased = before && after ? goalsEasedBy(topic, after, before).length > 0 : supersedes !== null;
    if (!isEased) return [];

    const byWhom = lines.at(-1)?.agent ? 'agent' : 'person';
    const changed = before && after ? differences(before, after) : (revision?.changed ?? []);
    return [
      { version, rationale: revision?.rationale ?? null, changed, by: lines.length > 0 ? byWhom : 'unknown' },
    ];
  });
}

/** Says again, as a person, each easing that an agent made or that the log does not tell of. */
export function confirmationEvents(topic: Topic): LogEvent[] {
  const unconfirmed = easedVersions(topic).filter(({ by }) => by !== 'person');
  return unconfirmed.flatMap(({ version }) => {
    const before = contentOf(topic, topic.lineage.step(version)?.supersedes ?? '');
    const after = contentOf(topic, version);
    return before && after
      ? goalsEasedBy(topic, after, before).flatMap((was) => easedEventsBy(topic, was, after, false))
      : [];
  });
}

export function failingApartFrom(
  tests: TestsResult | undefined,
  excused: readonly TestId[],
): TaskReview['failing'] {
  const keys = new Set(excused.map(testKeyOf));
  const isFailing = (test: TestId): boolean => !keysCovering(test).some((key) => keys.has(key));
  return { open: tests?.open.filter(isFailing) ?? [], broken: tests?.broken.filter(isFailing) ?? [] };
}

/** Whether all that is left is for a person: a changed test to accept, or a check to judge. */
function waitsForPerson({ verdict, checks }: Decision): boolean {
  const isForPerson = ({ kind, status, tests }: CheckState): boolean => {
    if (kind === 'judged') return status === 'unknown';
    if (!tests || tests.changed.length === 0) return false;
    const { open, broken } = failingApartFrom(tests, tests.changed);
    return open.length + broken.length === 0;
  };
  return verdict !== 'met' && checks.every((check) => check.status === 'met' || isForPerson(check));
}

function headlineOf(review: Omit<TaskReview, 'headline'>): Headline {
  const { verdict, finished, disputes, eased } = review;
  if (finished && !review.is_current) return finished === 'met' ? 'FINISHED' : 'ABANDONED';

  const isEasedWithoutPerson = eased.some(({ by }) => by !== 'person');
  const hasQuestion = disputes.length > 0 || review.draft_of !== null || isEasedWithoutPerson;
  if (hasQuestion || waitsForPerson(review)) return 'NEEDS YOU';
  return ({ met: 'MET', unmet: 'NOT MET', unknown: 'UNKNOWN' } as const)[verdict];
}

export function testsIn({ checks }: Decision): TestsResult | undefined {
  return checks.find(({ kind }) => kind === 'tests')?.tests;
}

/** Undefined for a goal that is no task. */
export function taskReviewOf(topic: Topic, goal: Goal, decision: Decision): TaskReview | undefined {
  const task = taskOf(goal);
  if (!task) return undefined;

  const tests = testsIn(decision);
  const targets = targetsOf(task);
  const review = {
    ...decision,
    name: topic.name,
    statement: statementOf(goal),
    finished: finishOf(topic)?.as ?? null,
    is_current: decision.checks.some(({ kind, current }) => kind === 'tests' && current === true),
    draft_of: goal.id === topic.saved?.id ? (baseOfDraft(topic.lineage, goal) ?? null) : null,
    command: task.command,
    run_in: recordedFolderOf(goal) ?? '.',
    targets,
    known_failures: task.baseline.failing.length - targets.length,
    passed_at_start: task.baseline.passed,
    refactor: task.refactor,
    tests: tests ?? null,
    failing: failingApartFrom(tests, tests?.changed ?? []),
    changed_settings: tests?.changed_files.filter(isRunnerSetting) ?? [],
    disputes: openDisputes(topic),
    versions: topic.lineage.steps.length,
    eased: easedVersions(topic),
  };
  return { ...review, headline: headlineOf(review) };
}

/** What `checks` and `prove` add to their JSON. A task's lists are empty while its tests are not decided. */
export function taskFieldsOf(topic: Topic, goal: Goal, decision: Decision): TaskFields {
  const tests = testsIn(decision) ?? { ...noTests(), changed_files: [] };
  return { disputes: openDisputes(topic), ...(taskOf(goal) && { tests: testLists(tests) }) };
}

export interface TaskFields {
  disputes: Dispute[];
  tests?: ReturnType<typeof testLists>;
}
