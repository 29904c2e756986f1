// The trees of files that a decision runs, each the code of one time with the test files of another.
import { differingNames, type CodeFiles } from './code-listing';
import { withPins } from './pinned';
import type { PinnedTests } from './pinned-tests';
import { RUNNERS } from './runners/all';
import type { Runs } from './runs';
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
  /** What is installed may no longer be what the starting code needs. */
  hasOtherDependencies: boolean;
}

function namesDependencies(path: string): boolean {
  return /[.-]lock(?:\.\w+)?$/.test(path) || RUNNERS.some(({ dependencies }) => dependencies?.test(path));
}

/** `reported` has the files that the runner has just found tests in. */
export async function treesOf(
  runs: Runs,
  task: PinnedTests,
  start: CodeFiles,
  reported: readonly string[],
): Promise<Trees> {
  const { contents } = runs;
  const { now } = runs.options;
  const matches = matcherFor(task.files);

  // A new file that has tests is a test file, whatever it is called, unless it is source with tests within it.
  const added = new Set(task.accepted.flatMap(({ files }) => Object.keys(files)));
  for (const path of reported.filter((each) => !start.has(each) && !matches(each))) {
    if (testsWithinSource(await contents.textIn(now, path)).length === 0) added.add(path);
  }
  const isTestFile = (path: string): boolean => matches(path) || added.has(path);

  const asWritten = await contents.combine(now, start, isTestFile);
  const accepted: CodeFiles[] = [];
  for (const { files } of task.accepted) {
    accepted.push(await contents.combine(now, withPins(start, files), isTestFile));
  }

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
    hasOtherDependencies: changedSource.some(namesDependencies),
  };
}
