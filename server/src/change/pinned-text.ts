// One test file as a task holds it, for showing beside the file as it is now.
import { readObjects } from '../base/store/repository';
import type { TestId } from '../protocol/tests';
import { Expectations } from './expectations';
import { idIn, readPinned, type PinnedPlace } from './pinned';
import type { PinnedTests } from './pinned-tests';
import { requireStartingCommit } from './starting-code';

/** As it was last accepted for this test, or else as it was at the start. Undefined where there was no such file. */
export async function pinnedContentOf(
  { workspace, paths }: PinnedPlace,
  top: string,
  task: PinnedTests,
  file: string,
  test?: TestId,
): Promise<Buffer | undefined> {
  const accepted = test && task.accepted[new Expectations(task).acceptanceOf(test) ?? -1];
  const pins = { ...task.baseline.uncommitted, ...accepted?.files };
  const entry = Object.hasOwn(pins, file) ? pins[file] : undefined;
  if (entry === null) return undefined;

  const [fromGit] = await readObjects(workspace.host, top, [
    entry === undefined ? `${task.baseline.commit}:${file}` : idIn(entry),
  ]);
  if (fromGit || entry !== undefined) return fromGit ?? readPinned(workspace, paths, idIn(entry ?? ''));

  // Git lacks the file, or the whole commit. Only the first is an answer.
  await requireStartingCommit(workspace, top, task.baseline);
  return undefined;
}
