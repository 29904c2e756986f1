// Which files of a project are its tests: what a task pins, and what may not move without its being seen.
import { posix } from 'node:path';
import { parse as parseShell } from 'shell-quote';
import { compilePatterns } from '../base/store/patterns';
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

const RUNNER_SETTINGS = RUNNERS.flatMap(({ settings = [] }) => settings);

export const DEFAULT_TEST_FILES = [...TESTS, ...RUNNER_SETTINGS];

/** A pattern that starts with "!" leaves files out, wherever it stands in the list. */
export function matcherFor(patterns: readonly string[]): (path: string) => boolean {
  const isException = (pattern: string): boolean => pattern.startsWith('!');
  const ignore = patterns.filter(isException).map((pattern) => pattern.slice(1));
  const wanted = patterns.filter((pattern) => pattern && !isException(pattern));
  return compilePatterns(wanted, ignore.filter(Boolean));
}

export function isRunnerSetting(path: string): boolean {
  return compilePatterns(RUNNER_SETTINGS)(path);
}

/** The word after one of these is a file that is run or obeyed, and not one that is merely linted. */
const RUNS_NEXT_WORD = /^(?:node|tsx|sh|bash|python3?|--require|-r|--import|--config|-c)$/;

/** The files that some command lines run, as paths from the top. `runIn` is the folder that they run in. */
export function scriptsRunBy(lines: readonly string[], runIn: string): string[] {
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

function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
}

/** Many files of one folder and one ending get one pattern, so that the goal stays small. */
const MOST_NAMED_FILES = 20;

/** The default patterns, and more for any of these files that they miss. */
export function patternsCovering(files: readonly string[]): string[] {
  const isCovered = matcherFor(DEFAULT_TEST_FILES);
  const missed = [...new Set(files)].filter((path) => !isCovered(path)).sort();
  if (missed.length <= MOST_NAMED_FILES) return [...DEFAULT_TEST_FILES, ...missed.map(escapePattern)];

  const patternFor = (path: string): string => {
    const [, ending] = /^[^.]+(\..+\..+)$/.exec(posix.basename(path)) ?? [];
    if (ending) return `**/*${escapePattern(ending)}`;
    return escapePattern(path);
  };
  return [...DEFAULT_TEST_FILES, ...new Set(missed.map(patternFor))];
}

/** Tests that stand in a source file, such as doctests. */
export function testsWithinSource(text: string): string[] {
  const blocks = RUNNERS.flatMap(({ withinSource }) => (withinSource && text.match(withinSource)) ?? []);
  return blocks.map((block) => block.replace(/\s+/g, ' ').trim());
}
