// A task in the review of a change, such as a pull request.
import { testFileChanges, type ComparedCode } from '../../change/file-changes';
import { targetsOf } from '../../change/pinned-tests';
import { startingCodeOf } from '../../change/starting-code';
import type { DecidedPair, TopicPair } from '../../goal/kind';
import { finishOf } from '../../goal/life';
import { activeTaskIn } from '../../goal/nearby';
import { lastKnown } from '../../goal/proof/verdict';
import { Refusal } from '../../protocol/refusal';
import type { TestFileChange } from '../../protocol/task-review';
import { hasEnded } from './finishing';
import { failingApartFrom } from './review';
import { taskOf } from './task';

function ifRefused(error: unknown): undefined {
  if (error instanceof Refusal) return undefined;
  throw error;
}

export async function testFilesOfTask(
  { then, now }: TopicPair,
  code: ComparedCode,
): Promise<TestFileChange[]> {
  const task = taskOf(now.saved);
  // Where the starting code is lost, the decision says so.
  const start =
    task && !then ? await startingCodeOf(now.workspace, code.top, task.baseline).catch(ifRefused) : undefined;
  return testFileChanges(now, code, task, start);
}

/** Any change moves a task's code, and a colleague's task must not hold up other work. */
export function isTaskTouched({ then, now }: TopicPair, testFiles: readonly TestFileChange[]): boolean {
  const task = taskOf(now.saved);
  if (!task || (then && hasEnded(then))) return false;

  const changesTarget = targetsOf(task).some(({ file }) => testFiles.some(({ path }) => path === file));
  return changesTarget || activeTaskIn(now.workspace, now.workspace.cwd) === now.folder;
}

/** A finished task's tests may since have been changed by the next task, which answers for that. */
export function isHandedOn(earlier: DecidedPair, all: readonly DecidedPair[]): boolean {
  const { now, decision } = earlier;
  const goal = now.saved;
  const later = all.filter(
    (other) => other !== earlier && taskOf(other.now.saved) && other.decision?.verdict === 'met',
  );
  if (!goal || !decision || later.length === 0) return false;
  if (finishOf(now)?.as !== 'met' || lastKnown(now, goal).verdict !== 'met') return false;

  const accepted = later
    .flatMap((other) => taskOf(other.now.saved)?.accepted ?? [])
    .flatMap(({ tests }) => tests);
  return decision.checks.every(({ status, tests, current }) => {
    // It was proved on earlier code, and has not been run since.
    if (status === 'met' || current === false) return true;
    const { open, broken } = failingApartFrom(tests, accepted);
    return tests !== undefined && tests.changed.length > 0 && open.length + broken.length === 0;
  });
}
