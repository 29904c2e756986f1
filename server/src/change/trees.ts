// The trees of files that a decision runs, each the code of one time with the test files of another.
import type { TestsResult } from '../protocol/tests';
import { type CodeFiles, differingNames } from './code-listing';
import type { Comparison } from './comparison';
import type { Contents } from './contents';
import { RUNNERS } from './runners/all';
import { matcherFor, testsWithinSource } from './test-files';

export interface Trees {
  start: CodeFiles;
  now: CodeFiles;
  /** Today's code with the test files of the start, and of each acceptance. */
  asWritten: CodeFiles;
  accepted: CodeFiles[];
  isTestFile: (path: string) => boolean;
  /** The test files that differ from the start. */
  changedFiles: string[];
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
  isTestFile: (path: string) => boolean,
): Promise<TestsResult['changes']> {
  if (differingNames(base, contents.now).length === 0) return 'none';
  const withOldTests = await contents.combine(contents.now, base, isTestFile);
  return differingNames(base, withOldTests).length === 0 ? 'tests' : undefined;
}

/** `reported` has the files that the runner has just found tests in. */
export async function treesOf(
  contents: Contents,
  comparison: Comparison,
  reported: readonly string[],
): Promise<Trees> {
  const { now } = contents;
  const { before: start, base } = comparison;
  const matches = matcherFor(comparison.files);

  // A new file that has tests is a test file, whatever it is called, unless it is source with tests within it.
  const added = new Set(comparison.accepted.flatMap(({ files }) => Object.keys(files)));
  for (const path of reported.filter((each) => !start.has(each) && !matches(each))) {
    if (testsWithinSource(await contents.textIn(now, path)).length === 0) added.add(path);
  }
  const isTestFile = (path: string): boolean => matches(path) || added.has(path);

  const asWritten = await contents.combine(now, start, isTestFile);
  const accepted: CodeFiles[] = [];
  for (const { code } of comparison.accepted) accepted.push(await contents.combine(now, code, isTestFile));

  const changedFiles = differingNames(asWritten, now);
  const changedSource = differingNames(asWritten, start);
  return {
    start,
    now,
    asWritten,
    accepted,
    isTestFile,
    changedFiles,
    hasSourceChange: changedSource.length > 0,
    changes: await changesBetween(contents, base, isTestFile),
    hasOtherDependencies: changedSource.some(namesDependencies),
  };
}
