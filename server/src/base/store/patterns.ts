// File patterns, such as `**/*.test.js`.
import type Picomatch from 'picomatch';

/** Paths have forward slashes. A name that starts with a dot matches like any other. */
export function compilePatterns(
  patterns: readonly string[],
  ignore: readonly string[] = [],
): (path: string) => boolean {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs match no pattern, and recognising a file cannot await it
  const picomatch = require('picomatch') as typeof Picomatch;
  return picomatch([...patterns], { dot: true, ignore: [...ignore] });
}
