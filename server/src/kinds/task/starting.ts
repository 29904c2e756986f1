// Starts a task: runs its tests on the code as it is, and gives the goal and the files that pin it.
import { basename, join, posix } from 'node:path';
import { sha256 } from '../../base/json/canonical';
import { Layout, SETTINGS_NAME, TASKS_FOLDER } from '../../base/store/layout';
import type { Workspace } from '../../base/store/workspace';
import type { Change } from '../../base/write/changes';
import { type BaselineRun, runBaseline } from '../../change/baseline';
import { locatorIn } from '../../change/changed-tests';
import { noTests, resultOfTests } from '../../change/classify';
import { type CodeFiles, differingNames } from '../../change/code-listing';
import { needsOf } from '../../change/comparison';
import { Contents } from '../../change/contents';
import { type Pinning, planPinning } from '../../change/pinned';
import { matchesText, type PinnedTests, targetsOf } from '../../change/pinned-tests';
import { knownFailuresOf, testPatternsOf } from '../../change/project-suite';
import { WHOLE_FILE } from '../../change/runners/reporters/records';
import { withRuns } from '../../change/runs';
import { findScripts } from '../../change/scripts';
import { causeIn, SuiteRefusal } from '../../change/suite';
import { matcherFor, patternsCovering } from '../../change/test-files';
import { filesWithTests, type TestResults, WHOLE_SUITE } from '../../change/test-results';
import { lineOfTest } from '../../change/test-text';
import { changesBetween } from '../../change/trees';
import { requireCode } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import { taskFolderIn } from '../../goal/started-tasks';
import type { RunControls } from '../../protocol/operations';
import { type CheckResult, decideTests } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { StepStatus } from '../../protocol/steps';
import { type TestId, testIdOf } from '../../protocol/tests';
import { listed } from '../../protocol/text';
import { surveyIgnored } from './ignored-at-start';
import { nameForTask, newTaskGoal, placeToRecord, type StartingPoint, type TaskRequest } from './new-task';
import { beginSteps } from './steps/beginning';
import { requireTask } from './task';

export interface NewTask extends Pinning {
  folder: string;
  goal: Goal;
  /** The run that pinned the tests is also their first result. */
  result: CheckResult;
  /** Tests that pass, and that the base does not have. */
  alreadyFixed: TestId[];
  steps: StepStatus[] | undefined;
}

type Controls = RunControls & { timeout: number };

/** The project's own Prettier settings would otherwise apply, a pull request would show them, and npm would pack them. */
const FOLDER_SETTINGS = {
  '.prettierrc': '{}\n',
  '.gitattributes': '* linguist-generated\n',
  '.npmignore': '*\n',
};

async function refuseIfCodeMoved(workspace: Workspace, { top, code }: StartingPoint): Promise<void> {
  const written = differingNames(code, await requireCode(workspace, top));
  if (written.length === 0) return;
  throw new Refusal(
    `No task was started, because these changed while the tests ran: ${listed(written)}. If the tests write them, have git ignore them.`,
    'changed',
  );
}

/** Those that are missing. */
function planFolderSettings(workspace: Workspace, top: string): Change[] {
  return Object.entries(FOLDER_SETTINGS)
    .map(([name, text]) => ({ action: 'create' as const, path: join(top, TASKS_FOLDER, name), text }))
    .filter(({ path }) => !workspace.host.statOf(path));
}

function notStarted(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  const cause = error instanceof SuiteRefusal && error.output.trim() ? causeIn(error.output) : '';
  const printed = error.message.includes(cause) ? '' : ` It printed: ${cause}`;
  throw new Refusal(`No task was started: ${error.message}.${printed}`);
}

/** A run that was made in order to ask a person about its failures serves the start that follows. */
function surveys(workspace: Workspace): Map<string, BaselineRun> {
  return workspace.answers('surveys');
}

/** Remembering the answer changes the config, and no test. */
function surveyKeyOf({ command, folder, code }: StartingPoint, report: string | undefined): string {
  const files = [...code].filter(([path]) => posix.basename(path) !== SETTINGS_NAME);
  return sha256(JSON.stringify([command, folder, report, files]));
}

/** Runs the tests on the code as it is. With `keep`, the next call need not. */
export async function surveyTests(
  workspace: Workspace,
  point: StartingPoint,
  { report }: TaskRequest,
  controls: Controls,
  keep = false,
): Promise<BaselineRun> {
  const { top, command, folder, code } = point;
  const key = surveyKeyOf(point, report);
  const kept = keep ? undefined : surveys(workspace).get(key);
  surveys(workspace).clear();

  const suite = {
    contents: new Contents(workspace, top, code),
    command,
    folder,
    report,
    topic: join(top, TASKS_FOLDER),
  };
  const survey =
    kept ?? (await withRuns(workspace, { ...controls, ...suite }, runBaseline).catch(notStarted));
  await refuseIfCodeMoved(workspace, point);
  if (keep) surveys(workspace).set(key, survey);
  return survey;
}

async function findAlreadyFixed(
  contents: Contents,
  { baseCode, code }: StartingPoint,
  results: TestResults,
): Promise<TestId[]> {
  const found: TestId[] = [];
  for (const file of results.files.filter((path) => baseCode.get(path) !== code.get(path))) {
    const linesIn = async (files: CodeFiles): Promise<string[]> =>
      (await contents.textIn(files, file)).split('\n');
    const old = await linesIn(baseCode);
    const current = await linesIn(code);
    const isNew = (test: TestId): boolean =>
      !baseCode.has(file) || (lineOfTest(old, test) === undefined && lineOfTest(current, test) !== undefined);
    found.push(
      ...results
        .testsIn({ file, name: WHOLE_FILE })
        .filter((test) => test.status === 'passed' && isNew(test))
        .map(testIdOf),
    );
  }
  return found;
}

async function firstResultOf(
  contents: Contents,
  point: StartingPoint,
  task: PinnedTests,
  results: TestResults,
): Promise<CheckResult> {
  const targets = targetsOf(task).map((test) => ({ ...test, message: results.reasonFor(test) }));
  const groups = {
    ...noTests(),
    changed: [],
    open: await locatorIn(contents, point.code)(targets),
    flaky: task.baseline.flaky,
    changes: await changesBetween(contents, point.baseCode, { isTestFile: matcherFor(task.files) }),
  };
  return { ...decideTests(resultOfTests(needsOf(task), groups, results)), output: results.output };
}

export async function startTask(
  workspace: Workspace,
  point: StartingPoint,
  request: TaskRequest,
  controls: Controls,
): Promise<NewTask> {
  const { top, command, code } = point;
  const { counts, results } = await surveyTests(workspace, point, request, controls);
  if (request.refactor && counts.passed === 0) {
    throw new Refusal(
      'No task was started: no test passes, so nothing could show that a refactoring broke nothing.',
    );
  }

  const project = { workspace, top, folder: point.folder };
  const contents = new Contents(workspace, top, code);
  const files = await patternsCovering(contents, code, testPatternsOf(project), [
    ...filesWithTests(results.testsIn(WHOLE_SUITE)),
    ...(await findScripts(contents, code, point.folder, command)),
  ]);
  const place = placeToRecord(workspace.host, point, files);

  // Git keeps the source that is committed, for as long as it is of any use.
  const isTestFile = matcherFor(files);
  const pins = {
    ...Object.fromEntries(Object.entries(place.ahead ?? {}).filter(([path]) => isTestFile(path))),
    ...place.uncommitted,
  };
  const pinned = Object.keys(pins).filter((path) => isTestFile(path) && results.hasNamedTestIn(path));

  const known = knownFailuresOf(project).filter((text) =>
    counts.failing.some((test) => matchesText(test, text)),
  );
  const knownFailures = [...new Set([...known, ...request.knownFailures])];
  const hasPins = Object.keys({ ...place.ahead, ...place.uncommitted }).length > 0;
  const goal = newTaskGoal({ ...request, knownFailures }, point, files, {
    ...place,
    ...(hasPins && { pinned }),
    ...counts,
  });

  const folder = taskFolderIn(top, nameForTask(workspace, top, request.statement));
  const pinning = await planPinning({ workspace, top, task: folder }, pins, pinned);
  const paths = new Layout(folder);
  const text = goal.document.source;
  const begun = beginSteps(workspace, top, folder, goal);
  const keepIgnored = await surveyIgnored(workspace, top, code, folder);
  return {
    keepPrivateFiles() {
      pinning.keepPrivateFiles();
      keepIgnored();
    },
    folder,
    goal,
    result: await firstResultOf(contents, point, requireTask({ name: basename(folder) }, goal), results),
    steps: begun?.steps,
    alreadyFixed: await findAlreadyFixed(contents, point, results),
    // It is no task until goal.json is there, and a whole one from then on.
    changes: [
      ...planFolderSettings(workspace, top),
      ...pinning.changes,
      ...(begun?.changes ?? []),
      { action: 'create', path: paths.goal, text },
      { action: 'create', path: paths.snapshot(goal.id), text },
    ],
  };
}
