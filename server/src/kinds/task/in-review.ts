// A task in the review of a change, such as a pull request.
import type { CodeFiles } from '../../change/code-listing';
import { Contents } from '../../change/contents';
import { acceptanceIn } from '../../change/expectations';
import { type ComparedCode, testFileChanges } from '../../change/file-changes';
import type { ProjectSuite } from '../../change/project-suite';
import { startingCodeOf } from '../../change/starting-code';
import { DEFAULT_TEST_FILES } from '../../change/test-files';
import { failingApartFrom } from '../../change/test-rows';
import { commandFolder } from '../../goal/checks/command-folder';
import type { Goal } from '../../goal/goal';
import type { GoalFolder } from '../../goal/goal-folder';
import type { DecidedPair, TopicPair } from '../../goal/kind';
import { easedVersions } from '../../goal/proof/eased-by';
import { latestIntactReceipt } from '../../goal/proof/receipts';
import { ifRefused } from '../../protocol/refusal';
import type { TestFileChange } from '../../protocol/task-review';
import type { TestId } from '../../protocol/tests';
import { hasEnded } from './finishing';
import { testsIn } from './review';
import { requireTask, taskOf } from './task';

export async function testFilesOfTask(
  { then, now }: TopicPair,
  code: ComparedCode,
): Promise<TestFileChange[]> {
  const task = taskOf(now.saved);
  const contents = new Contents(now.workspace, code.top, code.now, now.folder);
  // Where the starting code cannot be had, the decision says so.
  const start =
    task && !then ? await startingCodeOf(contents, now.folder, task, code.since).catch(ifRefused) : undefined;
  return testFileChanges(now.workspace, code, [DEFAULT_TEST_FILES, ...(task?.files ?? [])], start?.before);
}

/** Any change moves a task's code, and a task on the target must not hold up other work. */
export function isTaskTouched({ then }: TopicPair, hasNewRecords: boolean): boolean {
  return hasNewRecords && !(then && hasEnded(then));
}

export function hasTaken({ now: topic, decision }: DecidedPair, test: TestId, code: CodeFiles): boolean {
  const task = taskOf(topic.saved);
  if (!task || easedVersions(topic).some(({ by }) => by !== 'person')) return false;
  const acceptance = task.accepted[acceptanceIn(task.accepted)(test) ?? -1];
  if (!acceptance) return false;

  // An abandoned task is not run, so its files must tell.
  const tests = decision && testsIn(decision);
  if (!tests) {
    return Object.entries(acceptance.files).every(([path, entry]) => (code.get(path) ?? null) === entry);
  }
  return acceptanceIn([{ tests: tests.changed }])(test) === undefined;
}

export function suiteOfTask(topic: GoalFolder, goal: Goal): ProjectSuite {
  const { command, report } = requireTask(topic, goal);
  return { command, report, folder: commandFolder(topic, goal) };
}

/** A proved task's tests may since have been changed by the next task, which answers for that. */
export function isHandedOn(earlier: DecidedPair, all: readonly DecidedPair[]): boolean {
  const { now, decision } = earlier;
  const goal = now.saved;
  const later = all.filter(
    (other) => other !== earlier && taskOf(other.now.saved) && other.decision?.verdict === 'met',
  );
  if (!goal || !decision || later.length === 0) return false;
  // One that was done on the target itself is over, and nothing has finished it.
  if (latestIntactReceipt(now, goal.id)?.verdict !== 'met') return false;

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
