import { relative, resolve, sep } from 'node:path';
import { ignoreIoErrors } from '../../../base/host/errors';
import { isWithin, shownPath } from '../../../base/store/paths';
import { gitLine } from '../../../base/store/repository';
import type { Workspace } from '../../../base/store/workspace';
import type { Change } from '../../../base/write/changes';
import { matchesText, targetsOf } from '../../../change/pinned-tests';
import { knownFailuresOf } from '../../../change/project-suite';
import { WHOLE_SUITE } from '../../../change/test-results';
import { refuseErrors } from '../../../core/diagnose';
import { fileOperation, type Outcome } from '../../../core/operation';
import { aFlag, aList, type Arguments, aText, optional } from '../../../core/parameters';
import { commandCheck } from '../../../goal/checks/near-miss';
import { commandsOf } from '../../../goal/checks/verify';
import { RUNNING } from '../../../goal/common-parameters';
import { goalFileOf, requireMinted } from '../../../goal/file';
import { GoalFolder } from '../../../goal/goal-folder';
import { keepVersion } from '../../../goal/kept-copies';
import { checksOf } from '../../../goal/kind';
import { activeTaskIn, loadActiveTaskIn } from '../../../goal/nearby';
import type { LockedOutcome } from '../../../goal/operation';
import { saveAllowed } from '../../../goal/proof/consent';
import { loadTopicWithEvidence } from '../../../goal/proof/currency';
import { storeRun } from '../../../goal/proof/results';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../goal/proof/run-checks';
import { activateTask } from '../../../goal/started-tasks';
import { chainOfTitles, faultInSteps } from '../../../plan/steps';
import { isoSecond } from '../../../protocol/dates';
import type { RunControls } from '../../../protocol/operations';
import { Refusal, requireText } from '../../../protocol/refusal';
import type { StepStatus } from '../../../protocol/steps';
import type { TestId } from '../../../protocol/tests';
import { count, quote } from '../../../protocol/text';
import { prepareFinish, prepareFinishOfCommitted } from '../finishing';
import { requireWorkTree, type StartingPoint, startingPointIn, type TaskRequest } from '../new-task';
import { startReport } from '../start-report';
import { type NewTask, startTask, surveyTests } from '../starting';
import type { TaskPlan } from '../steps/plan';
import { requirePlanIn } from '../steps/plan-file';
import { requireTask } from '../task';

const PARAMETERS = {
  statement: aText('what should be true when the work is done', '<statement>'),
  test: optional(aText("the line that runs the tests; by default the project's own", '--test <command>')),
  report: optional(
    aText('a file or folder of JUnit XML that it writes, for any other runner', '--report <file>'),
  ),
  knownFailures: optional(
    aList('a failing test whose file or name holds this is no target', '--known-failure <text>'),
  ),
  steps: optional(aList('a step of its plan, which comes after the one before', '--step <text>')),
  plan: optional(
    aText('take its steps from this plan file, or Markdown checklist', '--plan <file>', { names: 'path' }),
  ),
  refactor: aFlag('ask only that nothing breaks', '--refactor'),
  commands: optional(aList('a further command that must succeed', '--command <line>')),
  timeout: RUNNING.timeout,
  survey: aFlag('only run the tests, and say which would be targets; the next start uses that run'),
  folder: optional(aText('where it is started; by default the working folder', undefined, { names: 'path' })),
};

export interface Started {
  /** Null in a dry run, which runs no test, and in a survey. */
  folder: string | null;
  version: string | null;
  command: string;
  /** Where it runs. */
  directory: string;
  tests: { total: number; targets: TestId[]; whole_command: boolean } | null;
  /** Tests that pass at the start, and that the base does not have. */
  already_fixed?: TestId[];
  steps?: StepStatus[] | undefined;
}

/** As a path from the folder that the tests run in, which is the same in every copy. */
function reportPathOf(cwd: string, { top, folder }: StartingPoint, given: string): string {
  const path = resolve(cwd, requireText(given, 'The report'));
  if (!isWithin(path, top) || path === top) {
    throw new Refusal(
      'The tests also run in a copy, so their report must be a file or folder inside the repository.',
    );
  }
  return relative(folder, path).replaceAll(sep, '/');
}

function planAskedFor(
  workspace: Workspace,
  top: string,
  { plan, steps, refactor }: Arguments<typeof PARAMETERS>,
): TaskPlan | undefined {
  if (plan !== undefined && steps?.length) throw new Refusal('Say one of --plan and --step.', 'usage');
  if (refactor && (plan !== undefined || steps?.length)) {
    throw new Refusal(
      'A task with steps is met by them, so it takes no --refactor. A person confirms a step that no test shows.',
      'usage',
    );
  }
  if (plan !== undefined) return requirePlanIn(workspace, top, plan);
  if (!steps?.length) return undefined;

  const chain = chainOfTitles(steps.map((step) => requireText(step, 'A step')));
  const fault = faultInSteps(chain);
  if (fault) throw new Refusal(`The plan cannot be run: ${fault}.`);
  return { steps: chain };
}

function requestOf(
  cwd: string,
  point: StartingPoint,
  plan: TaskPlan | undefined,
  args: Arguments<typeof PARAMETERS>,
): TaskRequest {
  return {
    plan,
    statement: requireText(args.statement, 'The statement'),
    report: args.report === undefined ? point.report : reportPathOf(cwd, point, args.report),
    knownFailures: (args.knownFailures ?? []).map((text) => requireText(text, 'A known failure')),
    refactor: args.refactor === true,
    checks: (args.commands ?? []).map(commandCheck),
  };
}

function outcomeOf(
  workspace: Workspace,
  point: StartingPoint,
  started: NewTask,
  ending: Change[],
): Outcome<Started> {
  const { folder, goal, result } = started;
  const isWholeCommand = result.tests?.whole_command === true;
  const topic = new GoalFolder(workspace, folder);
  const task = requireTask(topic, goal);
  refuseErrors(goalFileOf(workspace, 'new:goal', goal.document), 'The task would not be valid');

  // These come before the files: neither means anything without them, and a task without these would hold nobody.
  started.keepPrivateFiles();
  saveAllowed(topic, goal, commandsOf(goal));
  activateTask(workspace, point.top, topic.name);

  const { passed, skipped, failing, flaky } = task.baseline;
  const targets = targetsOf(task);
  const unmatched = task.knownFailures.filter((text) => !failing.some((test) => matchesText(test, text)));
  return {
    result: {
      folder,
      version: goal.id,
      command: point.command,
      directory: point.folder,
      tests: {
        total: passed + skipped + failing.length + flaky.length,
        targets,
        whole_command: isWholeCommand,
      },
      already_fixed: started.alreadyFixed,
      steps: started.steps,
    },
    summary: `Started ${topic.name}: ${passed} pass, ${count(targets.length, 'target')}.`,
    screen: startReport(started, task, shownPath(folder, workspace.cwd)),
    warnings: unmatched.map((text) => `No failing test's file or name holds ${quote(text)}.`),
    changes: [...ending, ...started.changes],
    afterCommit() {
      // Whatever once stood in this folder is no earlier version of this task.
      keepVersion(workspace, folder, goal, []);
      const run = { result, fingerprint: { value: point.fingerprint }, at: isoSecond(workspace.now()) };
      ignoreIoErrors(() => storeRun(topic, goal, checksOf(goal)[0]?.verify ?? '', run));
      workspace.seenTopics.add(folder);
      workspace.rediscover();
    },
  };
}

async function survey(
  workspace: Workspace,
  point: StartingPoint,
  request: TaskRequest,
  controls: RunControls & { timeout: number },
): Promise<Outcome<Started>> {
  const { top, folder, command } = point;
  const { counts, results } = await surveyTests(workspace, point, request, controls, true);
  const known = [...knownFailuresOf({ workspace, top, folder }), ...request.knownFailures];
  const targets = counts.failing.filter((test) => !known.some((text) => matchesText(test, text)));
  const tests = {
    total: results.testsIn(WHOLE_SUITE).length,
    targets,
    whole_command: results.isWholeCommand,
  };
  return { result: { folder: null, version: null, command, directory: folder, tests } };
}

/** A task that was put on the target for someone to do holds up no other branch. */
async function isLeftOnTarget(
  workspace: Workspace,
  { top, place }: StartingPoint,
  task: string,
): Promise<boolean> {
  const path = relative(top, task);
  const base = place.base ?? place.commit;
  if (!place.branched || !(await gitLine(workspace.host, top, 'ls-tree', base, '--', path))) return false;
  return (await gitLine(workspace.host, top, 'diff', '--quiet', base, '--', path)) !== undefined;
}

export const start = fileOperation({
  summary: "begin a task: run the project's tests, and pin them; it exits 0 though tests fail",
  command: { name: 'start', example: '"Halves round up"' },
  tool: {
    name: 'start',
    takes: ['statement', 'steps', 'plan', 'knownFailures', 'refactor'],
    description:
      "Begin a software task: run the project's own test command, and pin the tests. It is refused while another task is not met.",
  },
  scope: 'writes files',
  parameters: PARAMETERS,
  async prepare(workspace, args, controls): Promise<LockedOutcome<Started>> {
    const cwd = workspace.host.realPath(args.folder ?? workspace.cwd);
    const top = requireWorkTree(workspace, cwd);
    const plan = planAskedFor(workspace, top, args);
    const point = await startingPointIn(workspace, top, cwd, args.test, plan?.file);
    const request = requestOf(cwd, point, plan, args);
    const { command, folder: directory } = point;
    if (controls.dryRun) {
      const result = { folder: null, version: null, command, directory, tests: null };
      return { result, summary: `It would run ${command} in ${directory}, and pin the tests.` };
    }

    const { timeout = DEFAULT_TIMEOUT_SECONDS } = args;
    const active = await loadActiveTaskIn(workspace, top);
    const mustEnd = active !== undefined && !(await isLeftOnTarget(workspace, point, active));
    const previous = mustEnd ? await loadTopicWithEvidence(workspace, active) : undefined;
    const planEnd =
      previous &&
      ((await prepareFinishOfCommitted(previous)) ??
        (await prepareFinish(previous, requireMinted(previous), { timeout }, controls)));

    if (args.survey) return survey(workspace, point, request, { ...controls, timeout });

    const started = await startTask(workspace, point, request, { ...controls, timeout });
    if (activeTaskIn(workspace, top) !== active) {
      throw new Refusal(
        'No task was started, because another began or ended while the tests ran.',
        'changed',
      );
    }
    if (!previous || !planEnd) return outcomeOf(workspace, point, started, []);

    return {
      result: { folder: started.folder, version: started.goal.id, command, directory, tests: null },
      topicToLock: previous.folder,
      underLock: async (locked) => ({
        ...outcomeOf(workspace, point, started, await planEnd(locked)),
        notes: [`Finished ${previous.name}, as met.`],
      }),
    };
  },
});
