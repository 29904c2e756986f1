// One test file as a task holds it, for showing beside the file as it is now.
import { dirname, join, relative, sep } from 'node:path';
import { workTreeOf } from '../base/store/repository';
import { Refusal } from '../protocol/refusal';
import { Contents } from './contents';
import { idIn, type PinnedPlace } from './pinned';
import type { PinnedTests } from './pinned-tests';
import { type PinnedRecord, startingCodeOf } from './starting-code';

/** As `record` pinned it, or else as it was at the start. Undefined where there was no such file. */
export async function pinnedContentOf(
  { workspace, top, task: folder }: PinnedPlace,
  task: PinnedTests,
  file: string,
  record?: PinnedRecord,
): Promise<Buffer | undefined> {
  const contents = new Contents(workspace, top, new Map(), folder, file);
  const { before, accepted, unavailable } = await startingCodeOf(contents, folder, {
    ...task,
    accepted: record ? [{ ...record, tests: [] }] : [],
  });
  if (unavailable.length > 0) {
    throw new Refusal(`${file} was never committed as the task holds it, and this clone has no copy.`);
  }

  const entry = (accepted[0] ?? before).get(file);
  if (entry === undefined) return undefined;

  // As git would check it out, where git has it.
  const path = join(top, file);
  const repository = workTreeOf(workspace, dirname(path)) ?? top;
  const asked = [
    'cat-file',
    '--filters',
    `--path=${relative(repository, path).replaceAll(sep, '/')}`,
    idIn(entry),
  ];
  return (await workspace.host.git(repository, asked)).output ?? contents.read(file, entry);
}
