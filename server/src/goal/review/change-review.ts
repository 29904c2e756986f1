// A whole change, such as a pull request: which goals it touches, how they stand on its code, and what
// keeps it from passing a strict review.
import { isDeepStrictEqual } from 'node:util';
import type { ComparedCode } from '../../change/file-changes';
import type { RunControls } from '../../protocol/operations';
import type { Report } from '../../protocol/report';
import type { KindName } from '../../protocol/results';
import type { TaskReview, TestFileChange } from '../../protocol/task-review';
import type { Dispute } from '../../protocol/tests';
import { workTreeFor } from '../checks/command-folder';
import type { GoalFolder } from '../goal-folder';
import { kindOf, type DecidedPair, type GoalKind, type RunRequest, type TopicPair } from '../kind';
import { openDisputes } from '../life';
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
  if (hasNewRecords(pair, review)) return true;

  const hasMoved = testFiles.length > 0 || !isDeepStrictEqual(review.before, review.after);
  return kindIn(pair.now).review?.isTouched?.(pair, testFiles) ?? hasMoved;
}

function blockersOf(touched: Touched, all: readonly Touched[]): string[] {
  const { now, review, decision } = touched;
  const kind = kindIn(now);
  const eased = easedVersions(
    now,
    review.versions.filter(({ draft }) => !draft),
  );
  const isMet = decision?.verdict === 'met' || kind.review?.isHandedOn?.(touched, all);
  const blockers = [
    !isMet && (decision?.verdict === 'unmet' ? 'is not met' : 'is not known to be met on this code'),
    review.versions.some(({ draft }) => draft) && `has an edit that is ${kind.words.unminted}`,
    openDisputes(now).length > 0 && 'is disputed',
    eased.some(({ by }) => by === 'agent') && 'was eased by an agent',
    kind.needsPerson &&
      eased.some(({ by }) => by === 'unknown') &&
      'was eased, and the log does not say by whom',
  ];
  return blockers.filter((blocker) => typeof blocker === 'string');
}

function goalReviewOf(touched: Touched, all: readonly Touched[]): { review: GoalReview; report?: Report } {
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
      blockers: blockersOf(touched, all),
    },
    report: task && kind.report(topic, goal, shown, testFiles),
  };
}

/** With `rerun`, every command runs, and no stored result or receipt counts. */
export async function reviewChange(
  pairs: readonly TopicPair[],
  code: ComparedCode | undefined,
  rerun: RunRequest | undefined,
  controls: RunControls,
): Promise<{ reviews: ReturnType<typeof goalReviewOf>[]; warnings: string[] }> {
  const withEvidence = (topic: GoalFolder): Promise<GoalFolder> =>
    loadTopicWithEvidence(topic.workspace, topic.folder);
  const touched: Touched[] = [];
  const warnings: string[] = [];

  for (const { then, now } of pairs) {
    const pair = { then: then && (await withEvidence(then)), now: await withEvidence(now) };
    const review = reviewOf(pair);
    const isOfCode = code !== undefined && workTreeFor(pair.now) === code.top;
    const testFiles = (isOfCode && (await kindIn(pair.now).review?.testFiles(pair, code))) || [];
    if (!isTouched(pair, review, testFiles)) continue;

    const goal = pair.now.saved;
    const run =
      goal &&
      rerun &&
      (await runChecks(pair.now, goal, { ...rerun, run: true, fromScratch: true }, controls));
    const decision = run ? decideRun(run, { stored: false }) : goal && onCurrentEvidence(pair.now, goal);
    warnings.push(...(run?.warnings ?? []));
    touched.push({ ...pair, review, testFiles, decision });
  }
  return { reviews: touched.map((each) => goalReviewOf(each, touched)), warnings };
}
