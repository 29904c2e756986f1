// A task is met when the change turns a failing test and breaks none.
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { JsonDocument } from '../../base/json/document';
import { formatLikePrettier } from '../../base/json/prettier';
import { Layout, TASKS_FOLDER } from '../../base/store/layout';
import { commonGitFolderOf, workTreeOf } from '../../base/store/repository';
import { userFileFor } from '../../base/store/user-folder';
import type { Workspace } from '../../base/store/workspace';
import { noTests } from '../../change/classify';
import type { CodeFiles } from '../../change/code-listing';
import { comparisonOf } from '../../change/comparison';
import { Contents } from '../../change/contents';
import { decideChange } from '../../change/decide';
import { Expectations } from '../../change/expectations';
import { pinsOf, withPins } from '../../change/pinned';
import { targetsOf } from '../../change/pinned-tests';
import { type StartingCode, startingCodeOf } from '../../change/starting-code';
import { steadyNamer } from '../../change/varying-names';
import { commandFolder, recordedFolderOf, workTreeFor } from '../../goal/checks/command-folder';
import { testLists } from '../../goal/checks/tests-record';
import { codeEvidenceOf } from '../../goal/evidence/code';
import type { Observation } from '../../goal/evidence/evidence';
import { type Goal, readGoal } from '../../goal/goal';
import { type GoalFolder, readSavedGoal } from '../../goal/goal-folder';
import type { GoalKind, RunRequest } from '../../goal/kind';
import { finishOf } from '../../goal/life';
import { DEFAULT_TIMEOUT_SECONDS } from '../../goal/proof/run-checks';
import { onCurrentEvidence } from '../../goal/proof/verdict';
import type { RunControls } from '../../protocol/operations';
import { type RunResult, undecided } from '../../protocol/proof';
import { testInWords } from '../../protocol/tests';
import { hasEnded } from './finishing';
import { adviseOn, briefOn } from './for-agent';
import { readIgnoredAtStart } from './ignored-at-start';
import { hasTaken, isHandedOn, isTaskTouched, suiteOfTask, testFilesOfTask } from './in-review';
import { findLanding } from './landing';
import { taskReport, UNRECORDED } from './report';
import { taskReviewOf, testsIn } from './review';
import { goalStepLenses, updateLens } from './steps/editor';
import { planOf } from './steps/plan';
import { stepDifferences } from './steps/reshaping';
import { claimedTestsOf } from './steps/standing';
import { stepsSupport } from './steps/support';
import { isTaskAsStrict, isTaskContent, onlyNamesKnownFailures, partsOf, requireTask, taskOf } from './task';

function acceptedChanges(before: Goal, after: Goal): string[] {
  const had = taskOf(before)?.accepted ?? [];
  const added = (taskOf(after)?.accepted ?? []).filter(
    (each) => !had.some((old) => isDeepStrictEqual(old, each)),
  );
  return added.flatMap(({ tests }) => tests.map((test) => `accepted: ${testInWords(test)}`));
}

/** The plan's file is no part of the change, so the old code has it as it is today. */
function withTodays(start: StartingCode, file: string | undefined, now: CodeFiles): StartingCode {
  if (file === undefined) return start;
  const pins = pinsOf([file], now);
  return { ...start, before: withPins(start.before, pins), base: withPins(start.base, pins) };
}

async function runTests(
  topic: GoalFolder,
  goal: Goal,
  evidence: Observation,
  request: RunRequest & RunControls,
): Promise<RunResult> {
  const {
    timeout = DEFAULT_TIMEOUT_SECONDS,
    fromScratch,
    since,
    approve,
    sharedRuns,
    signal,
    onProgress,
  } = request;
  const { fingerprint } = evidence;
  const now = evidence.files('code');
  const top = workTreeFor(topic);
  if (!now || top === undefined) {
    return undecided(`a task needs git, and ${fingerprint.value ?? fingerprint.reason}`);
  }

  const task = requireTask(topic, goal);
  const contents = new Contents(topic.workspace, top, now, topic.folder);
  const { command, report } = task;
  const suite = { contents, command, report, folder: commandFolder(topic, goal), topic: topic.folder };
  const ignoredAtStart = readIgnoredAtStart(topic.workspace, top, topic.folder);
  return decideChange(
    { ...suite, ignoredAtStart, sharedRuns, timeout, signal, onProgress },
    async ({ secrets }) => {
      const start = withTodays(
        await startingCodeOf(contents, topic.folder, task, since),
        planOf(goal)?.file,
        now,
      );
      const textOf = (file: string): string => topic.workspace.readFromDisk(join(top, file))?.text ?? '';
      const nameSteadily = steadyNamer(textOf);
      return {
        ...comparisonOf(task, start, (test) => secrets.maskName({ ...test, name: nameSteadily(test) })),
        claims: await claimedTestsOf(topic, goal, top, start),
        fromScratch,
        isApproved: approve ? () => true : undefined,
      };
    },
    topic.workspace.isGuard ? new Expectations(task.baseline, targetsOf(task), task.accepted) : undefined,
  );
}

export const task: GoalKind = {
  name: 'task',
  claims: ({ content }) => isTaskContent(content),
  schema: 'task',
  listChanges: (before, after) => [
    ['tests.accepted', acceptedChanges(before, after)],
    ['plan.steps', stepDifferences(before, after)],
  ],
  // As Prettier would, so that its files pass the project's own checks.
  layOut(goal) {
    const laidOut = readGoal(new JsonDocument(formatLikePrettier(goal.content)));
    return laidOut?.id === goal.id ? laidOut : goal;
  },

  // A tick, or an edit of the plan, outdates no test.
  evidence: (topic, goal) => codeEvidenceOf(topic, goal, planOf(goal)?.file),
  steps: stepsSupport,
  impliedCheck: {
    of: (goal) => partsOf(goal)?.check,
    failingAtStart: (goal) => taskOf(goal)?.baseline.failing ?? [],
    run: runTests,
    isAsStrict: isTaskAsStrict,
    // With nothing changed, whatever fails is the base's failure.
    isBeforeWork: (topic, after, before) =>
      testsIn(onCurrentEvidence(topic, before, true))?.changes === 'none' &&
      onlyNamesKnownFailures(after, before),
  },
  // It is the same in every worktree.
  consentPlace({ workspace, folder, name }, goal) {
    const top = workTreeOf(workspace, folder);
    if (top === undefined) return undefined;

    const path = userFileFor(workspace, commonGitFolderOf(workspace, top), join('allowed', `${name}.json`));
    return { path, cwd: recordedFolderOf(goal) ?? '.' };
  },
  hasEnded,
  findLanding,
  review: {
    testFiles: testFilesOfTask,
    isTouched: isTaskTouched,
    isHandedOn,
    details: taskReviewOf,
    hasTaken,
    suite: suiteOfTask,
  },

  holdsAgent: ({ isActive }) => isActive,
  needsPerson: true,
  brief: briefOn,
  advise: adviseOn,

  report: taskReport,
  // The lists are empty while its tests are not decided.
  fields: (decision) => ({ tests: testLists(testsIn(decision) ?? { ...noTests(), changed_files: [] }) }),
  lenses: (topic, goal, states, verdicts) => [
    ...states.filter(({ command }) => command !== 'update' && !(command === 'reshape' && finishOf(topic))),
    { title: 'Show Task', command: 'showTask', args: { topic: topic.folder } },
    ...(planOf(goal) && !finishOf(topic) ? [updateLens(topic), ...goalStepLenses(topic, goal)] : []),
    ...verdicts,
  ],
  words: { unminted: UNRECORDED },
};

/** Its goal.json says so or, where that cannot be read, its place does. */
export function isTaskFolder(workspace: Workspace, folder: string): boolean {
  const goal = readSavedGoal(workspace, new Layout(folder))?.goal;
  return goal ? isTaskContent(goal.content) : basename(dirname(folder)) === TASKS_FOLDER;
}
