// The trees of files that a decision runs, each the code of one time with the test files of another.
import type { TestsResult } from '../protocol/tests';
import { type CodeFiles, differingNames } from './code-listing';
import type { Comparison } from './comparison';
import type { Contents, TestFiles } from './contents';
import { RUNNERS } from './runners/all';
import { findTestFiles, type Usage } from './test-usage';

export interface Trees extends TestFiles {
  start: CodeFiles;
  now: CodeFiles;
  /** Today's code with the test files of the start, and of each acceptance. */
  asWritten: CodeFiles;
  accepted: CodeFiles[];
  /** The test files that differ from the start. */
  changedFiles: string[];
  changedSource: string[];
  hasSourceChange: boolean;
  /** Against the target, where the source has not changed. */
  changes: TestsResult['changes'];
  /** What is installed may no longer be what the starting code needs. */
  hasOtherDependencies: boolean;
}

function namesDependencies(path: string): boolean {
  return /[.-]lock(?:\.\w+)?$/.test(path) || RUNNERS.some(({ dependencies }) => dependencies?.test(path));
}

export async function changesBetween(
  contents: Contents,
  base: CodeFiles,
  testFiles: TestFiles,
): Promise<TestsResult['changes']> {
  if (differingNames(base, contents.now).length === 0) return 'none';
  const withOldTests = await contents.combine(contents.now, base, testFiles);
  return differingNames(base, withOldTests).length === 0 ? 'tests' : undefined;
}

export async function treesOf(
  contents: Contents,
  comparison: Comparison,
  { reported, scripts }: Pick<Usage, 'reported' | 'scripts'>,
): Promise<Trees> {
  const { now } = contents;
  const { before: start, base } = comparison;
  const accepted = comparison.accepted.flatMap(({ files }) => Object.keys(files));
  const testFiles = await findTestFiles(contents, start, comparison.files, { reported, accepted, scripts });

  const asWritten = await contents.combine(now, start, testFiles);
  const asAccepted: CodeFiles[] = [];
  for (const { code } of comparison.accepted) asAccepted.push(await contents.combine(now, code, testFiles));

  const changedFiles = differingNames(asWritten, now);
  const changedSource = differingNames(asWritten, start);
  return {
    start,
    now,
    asWritten,
    accepted: asAccepted,
    ...testFiles,
    changedFiles,
    changedSource,
    hasSourceChange: changedSource.length > 0,
    changes: await changesBetween(contents, base, testFiles),
    hasOtherDependencies: changedSource.some(namesDependencies),
  };
}
