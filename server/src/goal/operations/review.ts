import { join } from 'node:path';
import { TASKS_FOLDER } from '../../base/store/layout';
import { openBranch } from '../../change/branch';
import { noTests } from '../../change/classify';
import type { RunMemory } from '../../change/runs';
import { fileOperation, type Outcome } from '../../core/operation';
import { aFlag, aText, optional } from '../../core/parameters';
import type { CheckStatus } from '../../protocol/proof';
import { type TestId, testIdOf, type TestLists } from '../../protocol/tests';
import { testLists } from '../checks/tests-record';
import { RUNNING } from '../common-parameters';
import { branchReport, isToldByTasks } from '../reports/branch';
import { reviewLines } from '../reports/review';
import { blockersOfBranch, type BranchReview, reviewBranch } from '../review/branch-review';
import { type GoalReview, reviewGoals } from '../review/change-review';
import { folderAt, topicsAt } from '../review/since';
import { historyViolationsIn } from '../review/violations';

export interface Review {
  /** The target. */
  since: string;
  /** Null where no test was run. */
  change: {
    base: string;
    verdict: CheckStatus;
    tests: TestLists & { changed: TestId[] };
    blockers: string[];
  } | null;
  topics: GoalReview[];
  /** What was done to records that may only be added to. */
  rewritten: string[];
  /** Whether `--strict` lets it through. */
  passes: boolean;
  /** What `--run` runs, and where. Null where there is no test command, or no code changed. */
  suite: { command: string; directory: string } | null;
}

function changeOf({ branch, result }: BranchReview, blockers: string[]): Review['change'] {
  if (!result) return null;
  const tests = result.tests ?? { ...noTests(), changed_files: [] };
  return {
    base: branch.commit,
    verdict: result.status,
    tests: { ...testLists(tests), changed: tests.changed.map(testIdOf) },
    blockers,
  };
}

/** A task that is met on this code has held the files that it began with as the base has them. */
function isHeldBy(goals: readonly GoalReview[], path: string): boolean {
  const passing = goals.filter(
    ({ task, blockers }) => task && task.finished !== 'abandoned' && blockers.length === 0,
  );
  const holds = ({ test_files: files }: GoalReview): boolean =>
    files.some((file) => file.path === path && !file.before_task);
  return passing.some(({ after }) => after?.verdict === 'met') && passing.some(holds);
}

export const review = fileOperation({
  summary:
    'show what a branch fixed and broke, which old tests it changed, and what happened to each goal; it runs no command without --run',
  command: { name: 'review', example: '--run --strict --format markdown', formats: ['text', 'markdown'] },
  scope: 'reads files',
  parameters: {
    path: optional(
      aText('a folder; by default the working folder, and the tasks of its repository', '[path]', {
        names: 'path',
      }),
    ),
    since: optional(
      aText(
        "the target; by default the project's setting, the remote's default branch, main or master",
        '--since <ref>',
      ),
    ),
    run: aFlag(
      'run the tests and every command of the goals that it touches, and trust no receipt or stored result',
      '--run',
    ),
    strict: aFlag(
      'exit 1 if a test is broken, or changed without a person; if history was rewritten; or if a goal that the change touches is not met, is disputed, or was eased without a person',
      '--strict',
    ),
    test: optional(aText("the line that runs the tests; by default the base's own", '--test <command>')),
    approve: aFlag('a person has approved the changed tests and the easings that it shows', '--approve'),
    timeout: RUNNING.timeout,
    consent: optional(aText('run the tests if this is their command, and nothing else')),
  },
  async prepare(workspace, args, controls): Promise<Outcome<Review>> {
    const { path = workspace.cwd, strict = false, run, approve, timeout } = args;
    if (args.consent !== undefined) workspace.reload();
    const branch = await openBranch(workspace, folderAt(workspace, path), args.since);
    const { top, commit, target: since } = branch;

    // Tasks lie at the top, wherever they run.
    const { pairs, unchecked } = await topicsAt(
      workspace,
      top,
      args.path ? [path] : [path, join(top, TASKS_FOLDER)],
      commit,
    );
    const sharedRuns = new Map<string, RunMemory>();
    const { reviews, touched, warnings } = await reviewGoals(
      pairs,
      branch,
      { run, approve, timeout, sharedRuns },
      controls,
    );
    const topics = reviews.map(({ review }) => review);
    const rewritten = pairs.flatMap((pair) =>
      historyViolationsIn(pair, since).map(({ diagnostic }) => `${pair.now.name}: ${diagnostic.message}`),
    );

    const change = await reviewBranch(branch, pairs, touched, { ...args, ...controls, sharedRuns });
    const blockers = change ? blockersOfBranch(change, args, (file) => isHeldBy(topics, file)) : [];
    const screen = change && branchReport(change);
    const isTold =
      change &&
      isToldByTasks(
        change,
        topics.flatMap(({ task }) => task ?? []),
      );

    const passes = [rewritten, blockers, ...topics.map((topic) => topic.blockers)].every(
      ({ length }) => length === 0,
    );
    const suite = change?.suite ? { command: change.suite.command, directory: change.suite.folder } : null;
    const shown = { since, reviews, change: isTold ? undefined : screen, blockers, rewritten, strict };
    return {
      result: { since, change: change ? changeOf(change, blockers) : null, topics, rewritten, passes, suite },
      screen,
      report: reviewLines(shown, 'text'),
      warnings: [...unchecked, ...warnings],
      failed: strict && !passes,
      print: { markdown: () => `${reviewLines(shown, 'markdown').join('\n')}\n` },
    };
  },
});
