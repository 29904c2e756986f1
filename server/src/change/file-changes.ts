// How a change has treated the test files since some commit, whatever any goal says of them.
import type { Workspace } from '../base/store/workspace';
import type { TestFileChange } from '../protocol/task-review';
import { type CodeFiles, differingNames } from './code-listing';
import { Contents } from './contents';
import { DEFAULT_TEST_FILES } from './test-files';
import { findTestFiles } from './test-usage';

/** Reading stops here. Any further file that differs is called changed. */
const MOST_READ = 200;

async function howChanged(
  contents: Contents,
  path: string,
  before: CodeFiles,
  after: CodeFiles,
): Promise<TestFileChange['how']> {
  const linesIn = async (code: CodeFiles): Promise<string[]> =>
    (await contents.textIn(code, path)).split('\n').map((line) => line.trim());
  const kept = new Set(await linesIn(after));
  return (await linesIn(before)).every((line) => line === '' || kept.has(line)) ? 'extended' : 'changed';
}

export interface ComparedCode {
  top: string;
  base: CodeFiles;
  now: CodeFiles;
  /** The ref that was given as the target, if one was. */
  since: string | undefined;
}

/** `start` is the code that a task began with, where it began after the base. */
export async function testFileChanges(
  workspace: Workspace,
  { top, base, now }: ComparedCode,
  patterns: readonly string[] = [DEFAULT_TEST_FILES],
  start: CodeFiles = base,
): Promise<TestFileChange[]> {
  const contents = new Contents(workspace, top, now);
  const withOldTests = await contents.combine(now, base, await findTestFiles(contents, base, patterns));

  const changes: TestFileChange[] = [];
  for (const path of differingNames(withOldTests, now)) {
    let how: TestFileChange['how'] = 'changed';
    if (!base.has(path)) how = 'added';
    else if (!now.has(path)) how = 'removed';
    else if (changes.length < MOST_READ) how = await howChanged(contents, path, base, now);
    changes.push({ path, how, before_task: start.get(path) !== base.get(path) });
  }
  return changes;
}
