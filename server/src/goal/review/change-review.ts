// A whole change, such as a pull request: which goals it touches, how they stand on its code, and what
// keeps it from passing a strict review.
import { isDeepStrictEqual } from 'node:util';
import { testFileChanges, type ComparedCode } from '../../change/file-changes';
import { startingCodeOf } from '../../change/starting-code';
import { isResearch, kindOf } from '../../kinds/research/kind';
import { Topic } from '../../kinds/research/topic';
import { hasEnded, isClearedTask } from '../../kinds/task/finishing';
import { easedVersions, failingApartFrom, taskReviewOf } from '../../kinds/task/review';
import { targetsOf } from '../../kinds/task/task';
import type { RunControls } from '../../protocol/operations';
import type { Decision } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { KindName } from '../../protocol/results';
import type { TaskReview, TestFileChange } from '../../protocol/task-review';
import type { Dispute } from '../../protocol/tests';
import { workTreeFor } from '../checks/command-folder';
import { taskOf } from '../goal';
import { finishOf, openDisputes } from '../life';
import { activeTaskIn } from '../nearby';
import { isVerdictCurrent, loadTopicWithEvidence } from '../proof/currency';
import { decideRun, runChecks, type RunRequest } from '../proof/run-checks';
import { lastKnown, onCurrentEvidence } from '../proof/verdict';
import { reviewOf, tallyOf, type TopicReview } from './review';
import type { TopicPair } from './since';

export interface GoalReview extends TopicReview {
  kind: KindName;
  /** Against the merge base. Empty for a research goal. */
  test_files: TestFileChange[];
  disputes: Dispute[];
  task: TaskReview | null;
  /** What a strict review fails it for. */
  blockers: string[];
}

/** A goal that the change touches. */
interface Touched {
  pair: TopicPair;
  review: TopicReview;
  testFiles: TestFileChange[];
  /** On today's evidence. Undefined where goal.json is gone or cannot be read. */
  decision: Decision | undefined;
}

async function testFilesOf({ then, now }: TopicPair, code: ComparedCode): Promise<TestFileChange[]> {
  const goal = now.saved;
  if (!goal || isResearch(now, goal) || workTreeFor(now) !== code.top) return [];

  const task = taskOf(goal);
  // Where the starting code is lost, the decision says so.
  const start =
    task && !then ? await startingCodeOf(now.workspace, code.top, task.baseline).catch(ifRefused) : undefined;
  return testFileChanges(now, code, task, start);
}

function ifRefused(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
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

/** Any change moves a task's code, and a colleague's task must not hold up other work. */
function isTouched(pair: TopicPair, review: TopicReview, testFiles: readonly TestFileChange[]): boolean {
  const { then, now } = pair;
  if (isClearedTask(pair)) return false;
  if (hasNewRecords(pair, review)) return true;

  const task = taskOf(now.saved);
  if (!task) return testFiles.length > 0 || !isDeepStrictEqual(review.before, review.after);
  if (then && hasEnded(then)) return false;
  const changesTarget = targetsOf(task).some(({ file }) => testFiles.some(({ path }) => path === file));
  return changesTarget || activeTaskIn(now.workspace, now.workspace.cwd) === now.folder;
}

/** A finished task's tests may since have been changed by the next task, which answers for that. */
function isHandedOn(earlier: Touched, all: readonly Touched[]): boolean {
  const { pair, decision } = earlier;
  const goal = pair.now.saved;
  const later = all.filter(
    (other) => other !== earlier && taskOf(other.pair.now.saved) && other.decision?.verdict === 'met',
  );
  if (!goal || !decision || later.length === 0) return false;
  if (finishOf(pair.now)?.as !== 'met' || lastKnown(pair.now, goal).verdict !== 'met') return false;

  const accepted = later
    .flatMap((other) => taskOf(other.pair.now.saved)?.accepted ?? [])
    .flatMap(({ tests }) => tests);
  return decision.checks.every(({ status, tests, current }) => {
    // It was proved on earlier code, and has not been run since.
    if (status === 'met' || current === false) return true;
    const { open, broken } = failingApartFrom(tests, accepted);
    return tests !== undefined && tests.changed.length > 0 && open.length + broken.length === 0;
  });
}

function blockersOf(touched: Touched, all: readonly Touched[]): string[] {
  const { pair, review, decision } = touched;
  const { now } = pair;
  const eased = easedVersions(
    now,
    review.versions.filter(({ draft }) => !draft),
  );
  const isMet = decision?.verdict === 'met' || isHandedOn(touched, all);
  const blockers = [
    !isMet && (decision?.verdict === 'unmet' ? 'is not met' : 'is not known to be met on this code'),
    review.versions.some(({ draft }) => draft) && 'has an edit that is not minted',
    openDisputes(now).length > 0 && 'is disputed',
    eased.some(({ by }) => by === 'agent') && 'was eased by an agent',
    taskOf(now.saved) &&
      eased.some(({ by }) => by === 'unknown') &&
      'was eased, and the log does not say by whom',
  ];
  return blockers.filter((blocker) => typeof blocker === 'string');
}

function goalReviewOf(touched: Touched, all: readonly Touched[]): GoalReview {
  const { pair, review, testFiles, decision } = touched;
  const topic = pair.now;
  const goal = topic.saved;
  const shown =
    goal && decision && isVerdictCurrent(topic, decision) === false ? lastKnown(topic, goal) : decision;
  return {
    ...review,
    after: decision ? tallyOf(decision) : null,
    kind: goal ? kindOf(topic, goal) : 'research',
    test_files: testFiles,
    disputes: openDisputes(topic),
    task: (goal && shown && taskReviewOf(topic, goal, shown)) ?? null,
    blockers: blockersOf(touched, all),
  };
}

/** With `rerun`, every command runs, and no stored result or receipt counts. */
export async function reviewChange(
  pairs: readonly TopicPair[],
  code: ComparedCode | undefined,
  rerun: RunRequest | undefined,
  controls: RunControls,
): Promise<{ reviews: GoalReview[]; warnings: string[] }> {
  const withEvidence = (topic: Topic): Promise<Topic> => loadTopicWithEvidence(topic.workspace, topic.folder);
  const touched: Touched[] = [];
  const warnings: string[] = [];

  for (const { then, now } of pairs) {
    const pair = { then: then && (await withEvidence(then)), now: await withEvidence(now) };
    const review = reviewOf(pair);
    const testFiles = code ? await testFilesOf(pair, code) : [];
    if (!isTouched(pair, review, testFiles)) continue;

    const goal = pair.now.saved;
    const run =
      goal &&
      rerun &&
      (await runChecks(pair.now, goal, { ...rerun, run: true, fromScratch: true }, controls));
    const decision = run ? decideRun(run, { stored: false }) : goal && onCurrentEvidence(pair.now, goal);
    warnings.push(...(run?.warnings ?? []));
    touched.push({ pair, review, testFiles, decision });
  }
  return { reviews: touched.map((each) => goalReviewOf(each, touched)), warnings };
}
