// Which files of a project are its tests: what a task pins, and what may not move without its being seen.
import { posix, relative, sep } from 'node:path';
import { parse as parseShell } from 'shell-quote';
import { SETTINGS_NAME } from '../base/store/layout';
import { compilePatterns } from '../base/store/patterns';
import type { CodeFiles } from './code-listing';
import type { Contents } from './contents';
import type { Baseline, PinnedTests } from './pinned-tests';
import { RUNNERS } from './runners/all';
import type { Project } from './runners/runner';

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

export function isRunnerSetting(path: string): boolean {
  return compilePatterns(RUNNER_SETTINGS)(path);
}

/** The word after one of these is a file that is run or obeyed, and not one that is merely linted. */
const RUNS_NEXT_WORD = /^(?:node|tsx|sh|bash|python3?|--require|-r|--import|--config|-c)$/;

/** The files that some command lines run, as paths from the top. `runIn` is the folder that they run in. */
function scriptsRunBy(lines: readonly string[], runIn: string): string[] {
  const named = lines.flatMap((line) => {
    const words = parseShell(line).map((word) => (typeof word === 'string' ? word : undefined));
    return words.flatMap((word, at) => {
      const previous = words[at - 1];
      if (word === 'make') return ['Makefile'];
      const isRun = previous === undefined ? word?.includes('/') : RUNS_NEXT_WORD.test(previous);
      return word !== undefined && isRun ? [word] : [];
    });
  });
  return named.map((path) => posix.join(runIn, path));
}

/** The files that a project's test command runs, itself or through the project's scripts. */
export function scriptsOfCommand(project: Project, command: string): string[] {
  const lines = RUNNERS.flatMap((runner) => runner.scriptsOf?.(project) ?? []);
  return scriptsRunBy([command, ...lines], relative(project.top, project.folder).replaceAll(sep, '/'));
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
    if (testsWithinSource(await contents.textIn(code, path)).length === 0) missed.push(path);
  }
  return [...patterns, ...patternsFor(missed)];
}

/** Tests that stand in a source file, such as doctests. */
export function testsWithinSource(text: string): string[] {
  const blocks = RUNNERS.flatMap(({ withinSource }) => (withinSource && text.match(withinSource)) ?? []);
  return blocks.map((block) => block.replace(/\s+/g, ' ').trim());
}

const PROGRAM_TEXT = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|c|cc|cpp|sh)$/;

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
