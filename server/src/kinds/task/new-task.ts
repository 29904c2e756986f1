// A new task: where it starts, what it pins, and the text of its goal.
import { relative, sep } from 'node:path';
import type { Host } from '../../base/host/host';
import { JsonDocument } from '../../base/json/document';
import { formatLikePrettier } from '../../base/json/prettier';
import { unusedName } from '../../base/json/suggest';
import { prettyJson } from '../../base/json/values';
import { gitLine, workTreeOf } from '../../base/store/repository';
import type { Workspace } from '../../base/store/workspace';
import {
  type CodeFiles,
  differingNames,
  filesOfCode,
  fingerprintOfCode,
  listCommit,
} from '../../change/code-listing';
import { pinsOf, refuseTooMuchToPin } from '../../change/pinned';
import type { Baseline } from '../../change/pinned-tests';
import { findSuite, type ProjectSuite, requireSuite } from '../../change/project-suite';
import type { Project } from '../../change/runners/runner';
import { findBase, refuseMergeInProgress } from '../../change/target';
import { matcherFor } from '../../change/test-files';
import { requireListing } from '../../goal/evidence/code-fingerprints';
import type { Goal } from '../../goal/goal';
import { requireGoalIn } from '../../goal/require';
import { taskFolderIn } from '../../goal/started-tasks';
import type { CheckText } from '../../protocol/proof';
import { Refusal } from '../../protocol/refusal';
import type { TaskPlan } from './steps/plan';

export interface StartingPoint extends ProjectSuite {
  top: string;
  code: CodeFiles;
  fingerprint: string;
  /** The target's code, or with no target, HEAD's. */
  baseCode: CodeFiles;
  /** Where it stands in git, as the baseline records that. */
  place: Pick<Baseline, 'commit' | 'branched' | 'base' | 'ahead' | 'uncommitted'>;
}

export interface TaskRequest {
  statement: string;
  report: string | undefined;
  knownFailures: string[];
  refactor: boolean;
  plan: TaskPlan | undefined;
  /** Further checks. */
  checks: (CheckText & { id: string })[];
}

const LONGEST_NAME = 40;

/** Past this, the source that a branch already has is not listed, and a rebase gives the task the base's. */
const MOST_AHEAD = 50;

function requireCommand(project: Project, code: CodeFiles, given: string | undefined): ProjectSuite {
  const suite = given === undefined ? findSuite(project, code) : requireSuite(project, given);
  if (suite) return suite;
  throw new Refusal('No test command was found here. Give one, as in --test "make check".', 'no-command');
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
  planFile: string | undefined,
): Promise<StartingPoint> {
  const listing = await requireListing(workspace, top);
  const code = filesOfCode(listing);
  const commit = await gitLine(workspace.host, top, 'rev-parse', '--verify', 'HEAD');
  if (commit === undefined) {
    throw new Refusal('A task starts from a commit, and there is none. Commit the project, and start again.');
  }

  refuseMergeInProgress(workspace, top);
  // The goal holds the plan itself.
  const changesSince = (before: CodeFiles, after: CodeFiles): string[] =>
    differingNames(before, after).filter((path) => path !== planFile);
  const committed = filesOfCode(await listCommit(workspace, top, commit));
  const uncommitted = pinsOf(changesSince(committed, code), code);
  refuseTooMuchToPin(workspace.host, top, uncommitted, 'Commit them, or have git ignore them.');

  const base = await findBase(workspace, top);
  const isAhead = base !== undefined && base.commit !== commit;
  const baseCode = isAhead ? filesOfCode(await listCommit(workspace, top, base.commit)) : committed;
  const place = {
    commit,
    ...(base && !base.target.isCheckedOut && { branched: true as const }),
    ...(isAhead && { base: base.commit, ahead: pinsOf(changesSince(baseCode, committed), committed) }),
    uncommitted,
  };
  const suite = requireCommand({ workspace, top, folder: cwd }, code, command);
  return { ...suite, top, code, fingerprint: fingerprintOfCode(listing, planFile), baseCode, place };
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

/** Where a task starts, with no more of the branch's earlier changes than it can record. */
export function placeToRecord(
  host: Host,
  { top, place }: StartingPoint,
  files: readonly string[],
): StartingPoint['place'] {
  const { ahead = {} } = place;
  if (Object.keys(ahead).length <= MOST_AHEAD) return place;

  const isTestFile = matcherFor(files);
  const tests = Object.fromEntries(Object.entries(ahead).filter(([path]) => isTestFile(path)));
  refuseTooMuchToPin(
    host,
    top,
    tests,
    'They differ from the target. Name the branch that this one is meant for as "target" in goalpost.config.json.',
  );
  return { ...place, ahead: tests };
}

export function newTaskGoal(
  request: TaskRequest,
  point: StartingPoint,
  files: string[],
  baseline: Baseline,
): Goal {
  const { statement, report, knownFailures, refactor, checks, plan } = request;
  const content = {
    kind: 'task',
    goal_statement: statement,
    run_in: runInOf(point),
    completion_condition: { checks },
    plan,
    tests: { command: point.command, report, known_failures: knownFailures, refactor, files, accepted: [] },
    baseline,
  };
  const { id } = requireGoalIn(new JsonDocument(prettyJson(content)), 'The task');
  return requireGoalIn(
    new JsonDocument(formatLikePrettier({ ...content, version: id, supersedes: null })),
    'The task',
  );
}
