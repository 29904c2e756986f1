// A new task: where it starts, what it pins, and the text of its goal.
import { relative, sep } from 'node:path';
import { JsonDocument } from '../../base/json/document';
import { formatLikePrettier } from '../../base/json/prettier';
import { unusedName } from '../../base/json/suggest';
import { prettyJson } from '../../base/json/values';
import { ancestors, isWithin } from '../../base/store/paths';
import { gitLine, workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import type { BaselineRun } from '../../change/baseline';
import {
  differingNames,
  filesOfCode,
  fingerprintOfCode,
  listCommit,
  type CodeFiles,
} from '../../change/code-listing';
import { pinsOf, refuseTooMuchToPin } from '../../change/pinned';
import type { PinnedFiles } from '../../change/pinned-tests';
import { findTestCommand, isEnvironment, RUNNERS, type TestCommand } from '../../change/runners/all';
import type { Runs } from '../../change/runs';
import {
  DEFAULT_TEST_FILES,
  matcherFor,
  patternsCovering,
  scriptsRunBy,
  testsWithinSource,
} from '../../change/test-files';
import type { TestResults } from '../../change/test-results';
import { withoutCodeSpan } from '../../goal/checks/verify';
import { requireListing } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import { requireGoalIn } from '../../goal/require';
import { taskFolderIn } from '../../goal/started-tasks';
import type { CheckText } from '../../protocol/proof';
import { Refusal, requireText } from '../../protocol/refusal';

export interface StartingPoint extends TestCommand {
  top: string;
  commit: string;
  code: CodeFiles;
  fingerprint: string;
  uncommitted: PinnedFiles;
}

export interface TaskRequest {
  statement: string;
  report: string | undefined;
  knownFailures: string[];
  refactor: boolean;
  /** Further checks. */
  checks: (CheckText & { id: string })[];
}

const LONGEST_NAME = 40;

function requireCommand(
  workspace: Workspace,
  top: string,
  cwd: string,
  code: CodeFiles,
  given: string | undefined,
): TestCommand {
  if (given === undefined) {
    const found = findTestCommand({ workspace, top, folder: cwd }, code);
    if (found) return found;
    throw new Refusal('No test command was found here. Give one, as in --test "make check".', 'no-command');
  }
  const command = withoutCodeSpan(requireText(given, 'The test command'));
  const namesProject = (word: string): boolean =>
    isWithin(word, top) && !ancestors(word).some((above) => isEnvironment(workspace.host, above));
  if (command.split(/[\s'"=:]+/).some(namesProject)) {
    throw new Refusal(
      `The test command also runs in a copy and in other clones, so it must not name ${top}. Use relative paths.`,
    );
  }
  return { command, folder: cwd };
}

export function requireWorkTree(workspace: Workspace, cwd: string): string {
  if (!workspace.trusted) throw new Refusal('Tests run only in a trusted workspace.');
  const top = workTreeOf(workspace, cwd);
  if (top !== undefined) return top;
  throw new Refusal(
    'A task needs git, to know the starting code. Run `git init`, commit the project, and start again.',
  );
}

export async function startingPointIn(
  workspace: Workspace,
  top: string,
  cwd: string,
  command: string | undefined,
): Promise<StartingPoint> {
  const listing = await requireListing(workspace, top);
  const code = filesOfCode(listing);
  const commit = await gitLine(workspace.host, top, 'rev-parse', '--verify', 'HEAD');
  if (commit === undefined) {
    throw new Refusal('A task starts from a commit, and there is none. Commit the project, and start again.');
  }

  const uncommitted = pinsOf(
    differingNames(filesOfCode(await listCommit(workspace, top, commit)), code),
    code,
  );
  refuseTooMuchToPin(workspace.host, top, uncommitted, 'Commit them, or have git ignore them.');
  return {
    top,
    commit,
    code,
    fingerprint: fingerprintOfCode(listing),
    uncommitted,
    ...requireCommand(workspace, top, cwd, code, command),
  };
}

/** From the statement's own words, in any script. */
export function nameForTask(workspace: Workspace, top: string, statement: string): string {
  const words =
    statement
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const whole = words.join('-');
  const cut = [...whole].slice(0, LONGEST_NAME).join('');
  const name = cut === whole ? whole : cut.replace(/-[^-]*$/, '');
  return unusedName(name || 'task', (each) => workspace.host.statOf(taskFolderIn(top, each)) !== undefined);
}

function runInOf({ top, folder }: StartingPoint): string {
  return relative(top, folder).replaceAll(sep, '/') || '.';
}

/** The defaults, with every file that has tests in it and every script that the command runs. */
export async function testFilesFor(
  runs: Runs,
  point: StartingPoint,
  results: TestResults,
): Promise<string[]> {
  const lines = RUNNERS.flatMap(
    (runner) => runner.scriptsOf?.({ ...point, workspace: runs.workspace }) ?? [],
  );
  const scripts = scriptsRunBy([point.command, ...lines], runInOf(point));

  const isCovered = matcherFor(DEFAULT_TEST_FILES);
  const others: string[] = [];
  for (const path of [...results.files, ...scripts].filter(
    (each) => point.code.has(each) && !isCovered(each),
  )) {
    if (testsWithinSource(await runs.contents.textIn(point.code, path)).length === 0) others.push(path);
  }
  return patternsCovering(others);
}

export function newTaskGoal(
  request: TaskRequest,
  point: StartingPoint,
  files: string[],
  counts: BaselineRun['counts'],
): Goal {
  const { statement, report, knownFailures, refactor, checks } = request;
  const content = {
    kind: 'task',
    goal_statement: statement,
    run_in: runInOf(point),
    completion_condition: { checks },
    tests: { command: point.command, report, known_failures: knownFailures, refactor, files, accepted: [] },
    baseline: { commit: point.commit, uncommitted: point.uncommitted, ...counts },
  };
  const { id } = requireGoalIn(new JsonDocument(prettyJson(content)), 'The task');
  return requireGoalIn(
    new JsonDocument(formatLikePrettier({ ...content, version: id, supersedes: null })),
    'The task',
  );
}
