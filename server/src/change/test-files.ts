// Which files of a project are its tests: what a task pins, and what may not move without its being seen.
import { posix } from 'node:path';
import { SETTINGS_NAME } from '../base/store/layout';
import { compilePatterns } from '../base/store/patterns';
import type { CodeFiles } from './code-listing';
import type { Contents } from './contents';
import type { Baseline, PinnedTests } from './pinned-tests';
import { RUNNERS } from './runners/all';

const TESTS = [
  '**/{test,tests,__tests__,__snapshots__,__mocks__,__fixtures__,fixtures,testdata}/**',
  '{spec,specs}/**',
  '**/*.{test,test-d,spec}.*',
  '**/*_{test,spec}.*',
  ...RUNNERS.flatMap(({ testFiles = [] }) => testFiles),
  '**/{test,tests}.*',
  '**/*.snap',
];

const RUNNER_SETTINGS = [...RUNNERS.flatMap(({ settings = [] }) => settings), `**/${SETTINGS_NAME}`];

/** Stands in a list of patterns for the usual tests and runner settings. */
export const DEFAULT_TEST_FILES = '<defaults>';

/** A pattern that starts with "!" leaves files out, wherever it stands in the list. */
export function matcherFor(patterns: readonly string[]): (path: string) => boolean {
  const isException = (pattern: string): boolean => pattern.startsWith('!');
  const ignore = patterns.filter(isException).map((pattern) => pattern.slice(1));
  const wanted = patterns.filter((pattern) => pattern && !isException(pattern));
  const spelledOut = wanted.flatMap((pattern) =>
    pattern === DEFAULT_TEST_FILES ? [...TESTS, ...RUNNER_SETTINGS] : pattern,
  );
  return compilePatterns(spelledOut, ignore.filter(Boolean));
}

export function runnerSettingMatcher(): (path: string) => boolean {
  return compilePatterns(RUNNER_SETTINGS);
}

export function isRunnerSetting(path: string): boolean {
  return runnerSettingMatcher()(path);
}

function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
}

/** Many files of one folder and one ending get one pattern, so that the goal stays small. */
const MOST_NAMED_FILES = 20;

function patternsFor(missed: readonly string[]): string[] {
  if (missed.length <= MOST_NAMED_FILES) return missed.map(escapePattern);

  const patternFor = (path: string): string => {
    const [, ending] = /^[^.]+(\..+\..+)$/.exec(posix.basename(path)) ?? [];
    if (ending) return `**/*${escapePattern(ending)}`;
    return escapePattern(path);
  };
  return [...new Set(missed.map(patternFor))];
}

/** `patterns`, and more for any of these files of the code that they miss, but for source with tests within it. */
export async function patternsCovering(
  contents: Contents,
  code: CodeFiles,
  patterns: readonly string[],
  files: readonly string[],
): Promise<string[]> {
  const isCovered = matcherFor(patterns);
  const missed: string[] = [];
  for (const path of [...new Set(files)].filter((each) => code.has(each) && !isCovered(each)).sort()) {
    if (!path.endsWith('.rs') && testsWithinSource(await contents.textIn(code, path)).length === 0) {
      missed.push(path);
    }
  }
  return [...patterns, ...patternsFor(missed)];
}

/** Tests that stand in a source file, such as doctests. */
export function testsWithinSource(text: string): string[] {
  const blocks = RUNNERS.flatMap(({ withinSource }) => (withinSource && text.match(withinSource)) ?? []);
  return blocks.map((block) => block.replace(/\s+/g, ' ').trim());
}

const PROGRAM_TEXT = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|c|cc|cpp|sh)$/;

export function isProgramText(path: string): boolean {
  return PROGRAM_TEXT.test(path) || /\.(?:vue|svelte)$/.test(path);
}

/** Whether a file's text belongs in the task's folder. Where no list says so, its name must tell. */
export function isPinnedAsText(
  { files }: PinnedTests,
  { pinned }: Pick<Baseline, 'pinned'>,
  path: string,
): boolean {
  return (
    pinned?.includes(path) ?? (PROGRAM_TEXT.test(path) && matcherFor(files)(path) && !isRunnerSetting(path))
  );
}
