// Starts a task: runs its tests on the code as it is, and gives the goal and the files that pin it.
import { basename, join } from 'node:path';
import { Layout, TASKS_FOLDER } from '../../base/store/layout';
import { Workspace } from '../../base/store/workspace';
import type { Change } from '../../base/write/changes';
import { runBaseline } from '../../change/baseline';
import { locatorIn } from '../../change/changed-tests';
import { noTests, resultOfTests } from '../../change/classify';
import { differingNames } from '../../change/code-listing';
import { Contents } from '../../change/contents';
import { planPinnedFiles } from '../../change/pinned';
import { targetsOf } from '../../change/pinned-tests';
import { withRuns } from '../../change/runs';
import { causeIn, SuiteRefusal } from '../../change/suite';
import { requireCode } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import { taskFolderIn } from '../../goal/started-tasks';
import type { RunControls } from '../../protocol/operations';
import { decideTests, type CheckResult } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import { listed } from '../../protocol/text';
import { nameForTask, newTaskGoal, testFilesFor, type StartingPoint, type TaskRequest } from './new-task';
import { requireTask } from './task';

export interface NewTask {
  folder: string;
  goal: Goal;
  /** The run that pinned the tests is also their first result. */
  result: CheckResult;
  changes: Change[];
}

async function refuseIfCodeMoved(workspace: Workspace, { top, code }: StartingPoint): Promise<void> {
  const written = differingNames(code, await requireCode(workspace, top));
  if (written.length === 0) return;
  throw new Refusal(
    `No task was started, because these changed while the tests ran: ${listed(written)}. If the tests write them, have git ignore them.`,
    'changed',
  );
}

/** The project's own Prettier settings would otherwise apply to the task's files. */
function planPrettierSettings(workspace: Workspace, top: string): Change[] {
  const path = join(top, TASKS_FOLDER, '.prettierrc');
  return workspace.host.statOf(path) ? [] : [{ action: 'create', path, text: '{}\n' }];
}

function notStarted(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  const cause = error instanceof SuiteRefusal && error.output.trim() ? causeIn(error.output) : '';
  const printed = error.message.includes(cause) ? '' : ` It printed: ${cause}`;
  throw new Refusal(`No task was started: ${error.message}.${printed}`);
}

export async function startTask(
  workspace: Workspace,
  point: StartingPoint,
  request: TaskRequest,
  controls: RunControls & { timeout: number },
): Promise<NewTask> {
  const { top, command, code } = point;
  const folder = taskFolderIn(top, nameForTask(workspace, top, request.statement));
  const options = {
    ...controls,
    top,
    command,
    folder: point.folder,
    now: code,
    report: request.report,
    topic: folder,
  };
  const { counts, results, files } = await withRuns(workspace, options, async (runs) => {
    const baseline = await runBaseline(runs);
    return { ...baseline, files: await testFilesFor(runs, point, baseline.results) };
  }).catch(notStarted);

  await refuseIfCodeMoved(workspace, point);
  if (request.refactor && counts.passed === 0) {
    throw new Refusal(
      'No task was started: no test passes, so nothing could show that a refactoring broke nothing.',
    );
  }

  const goal = newTaskGoal(request, point, files, counts);
  const paths = new Layout(folder);
  const text = goal.document.source;

  const task = requireTask({ name: basename(folder) }, goal);
  const targets = targetsOf(task).map((test) => ({ ...test, message: results.reasonFor(test) }));
  const open = await locatorIn(new Contents(workspace, top, paths, code), code)(targets);
  const tests = resultOfTests(task, { ...noTests(), changed: [], open, flaky: counts.flaky }, results);
  return {
    folder,
    goal,
    result: { ...decideTests(tests), output: results.output },
    // It is no task until goal.json is there, and a whole one from then on.
    changes: [
      ...planPrettierSettings(workspace, top),
      ...planPinnedFiles(workspace, top, paths, point.uncommitted),
      { action: 'create', path: paths.goal, text },
      { action: 'create', path: paths.snapshot(goal.id), text },
    ],
  };
}
