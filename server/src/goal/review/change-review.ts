// The goals in a change, such as a pull request: which it touches, how they stand on its code, and what
// keeps it from passing a strict review.
import { isDeepStrictEqual } from 'node:util';
import type { ComparedCode } from '../../change/file-changes';
import type { RunControls } from '../../protocol/operations';
import { type Decision, stepsIn } from '../../protocol/proof';
import type { Report } from '../../protocol/report';
import type { KindName } from '../../protocol/results';
import type { TaskReview, TestFileChange } from '../../protocol/task-review';
import type { Dispute } from '../../protocol/tests';
import { workTreeFor } from '../checks/command-folder';
import type { GoalFolder } from '../goal-folder';
import { type DecidedPair, type GoalKind, kindOf, type RunRequest, type TopicPair } from '../kind';
import { finishOf, openDisputes } from '../life';
import { isVerdictCurrent, loadTopicWithEvidence } from '../proof/currency';
import { easedVersions } from '../proof/eased-by';
import { decideRun, runChecks } from '../proof/run-checks';
import { lastKnown, onCurrentEvidence } from '../proof/verdict';
import { reviewOf, tallyOf, type TopicReview } from './review';
import { isCleared } from './since';

export interface GoalReview extends TopicReview {
  kind: KindName;
  /** Against the merge base. Empty for a research goal. */
  test_files: TestFileChange[];
  disputes: Dispute[];
  task: TaskReview | null;
  /** What a strict review fails it for. */
  blockers: string[];
}

interface Touched extends DecidedPair {
  review: TopicReview;
  testFiles: TestFileChange[];
}

function hasNewRecords(
  { then, now }: TopicPair,
  { versions, judged, receipts, findings }: TopicReview,
): boolean {
  const hasNewLines = now.log.events.length !== then?.log.events.length;
  return (
    hasNewLines || [versions, judged, receipts, ...Object.values(findings)].some(({ length }) => length > 0)
  );
}

function kindIn(topic: GoalFolder): GoalKind {
  return kindOf(topic, topic.saved);
}

function isTouched(pair: TopicPair, review: TopicReview, testFiles: readonly TestFileChange[]): boolean {
  if (isCleared(pair)) return false;
  const isNew = hasNewRecords(pair, review);
  const hasMoved = testFiles.length > 0 || !isDeepStrictEqual(review.before, review.after);
  return kindIn(pair.now).review?.isTouched?.(pair, isNew) ?? (isNew || hasMoved);
}

/** An approval passes a doubt, a task that is only put there to be done, and a part of a plan. */
function isApprovable({ checks }: Decision): boolean {
  const tests = checks.find(({ kind }) => kind === 'tests')?.tests;
  if (!tests || tests.counts.broken > 0) return false;
  if (tests.changes !== undefined) return true;
  const steps = stepsIn({ checks });
  if (steps) {
    const hasFailedCheck = checks.some(({ kind, status }) => kind === 'command' && status !== 'met');
    return !hasFailedCheck && steps.every(({ state, current }) => state !== 'broken' && current !== false);
  }
  return (
    tests.doubt !== undefined &&
    checks.every(({ kind, status }) => status === (kind === 'tests' ? 'unknown' : 'met'))
  );
}

function blockersOf(touched: Touched, all: readonly Touched[], approve: boolean): string[] {
  const { now, review, decision } = touched;
  const finish = finishOf(now);
  if (finish?.as === 'abandoned') return finish.agent && !approve ? ['was abandoned without a person'] : [];

  const kind = kindIn(now);
  const eased = approve
    ? []
    : easedVersions(
        now,
        review.versions.filter(({ draft }) => !draft),
      );
  const isMet =
    decision?.verdict === 'met' ||
    (approve && decision && isApprovable(decision)) ||
    kind.review?.isHandedOn?.(touched, all);
  const blockers = [
    !isMet && (decision?.verdict === 'unmet' ? 'is not met' : 'is not known to be met on this code'),
    review.versions.some(({ draft }) => draft) && `has an edit that is ${kind.words.unminted}`,
    openDisputes(now).length > 0 && 'is disputed',
    eased.some(({ by }) => by === 'agent') &&
      `was eased ${kind.needsPerson ? 'without a person' : 'by an agent'}`,
    kind.needsPerson &&
      eased.some(({ by }) => by === 'unknown') &&
      'was eased, and the log does not say by whom',
  ];
  return blockers.filter((blocker) => typeof blocker === 'string');
}

function goalReviewOf(
  touched: Touched,
  all: readonly Touched[],
  approve: boolean,
): { review: GoalReview; report?: Report } {
  const { now: topic, review, testFiles, decision } = touched;
  const goal = topic.saved;
  const kind = kindIn(topic);
  const shown =
    goal && decision && isVerdictCurrent(topic, decision) === false ? lastKnown(topic, goal) : decision;
  const task = goal && shown && kind.review?.details?.(topic, goal, shown);

  return {
    review: {
      ...review,
      after: decision ? tallyOf(decision) : null,
      kind: kind.name,
      test_files: testFiles,
      disputes: openDisputes(topic),
      task: task ?? null,
      blockers: blockersOf(touched, all, approve),
    },
    report: task && kind.report(topic, goal, shown, testFiles),
  };
}

export interface GoalReviews {
  reviews: ReturnType<typeof goalReviewOf>[];
  touched: DecidedPair[];
  warnings: string[];
}

/** With `run`, every command runs, and no stored result or receipt counts. */
export async function reviewGoals(
  pairs: readonly TopicPair[],
  code: ComparedCode,
  request: Pick<RunRequest, 'run' | 'approve' | 'timeout' | 'sharedRuns'>,
  controls: RunControls,
): Promise<GoalReviews> {
  const withEvidence = (topic: GoalFolder): Promise<GoalFolder> =>
    loadTopicWithEvidence(topic.workspace, topic.folder);
  const touched: Touched[] = [];
  const warnings: string[] = [];

  for (const { then, now } of pairs) {
    const pair = { then: then && (await withEvidence(then)), now: await withEvidence(now) };
    const review = reviewOf(pair);
    const isOfCode = workTreeFor(pair.now) === code.top;
    const testFiles = (isOfCode && (await kindIn(pair.now).review?.testFiles(pair, code))) || [];
    if (!isTouched(pair, review, testFiles)) continue;

    const goal = pair.now.saved;
    const isAbandoned = finishOf(pair.now)?.as === 'abandoned';
    const asked = { ...request, since: code.since, fromScratch: true };
    const run =
      goal && request.run && !isAbandoned ? await runChecks(pair.now, goal, asked, controls) : undefined;
    const decision = run
      ? decideRun(run, { stored: false })
      : goal && (isAbandoned ? lastKnown : onCurrentEvidence)(pair.now, goal);
    warnings.push(...(run?.warnings ?? []));
    touched.push({ ...pair, review, testFiles, decision });
  }
  return {
    reviews: touched.map((each) => goalReviewOf(each, touched, request.approve === true)),
    touched,
    warnings,
  };
}
