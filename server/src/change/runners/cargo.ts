import { join, posix } from 'node:path';
import { hasFile, type Runner, shimRunning } from './runner';

// Cargo reports through reporters/cargo.ts, which stands first on the path.

/** Comments, strings and characters, whose brackets do not count, and then what does. */
const TOKEN =
  /\/\/.*|\/\*[^]*?\*\/|\bb?r(#*)"[^]*?"\1|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.[^']*)'|#!\[|[{}()[\];]/gu;
const IS_FOR_TESTS = /^(?:\s|\/\/.*|#\[.*\])*?#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)/;

/** A file's top-level items, each with the space, comments and attributes before it. */
function splitItems(text: string): string[] {
  const items: string[] = [];
  let start = 0;
  let depth = 0;
  let isInnerAttribute = false;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    isInnerAttribute ||= depth === 0 && token === '#![';
    if (['{', '(', '[', '#!['].includes(token)) depth++;
    if (['}', ')', ']'].includes(token)) depth--;
    const isEnd =
      token === ';' || (token === '}' && text[index + 1] !== ';') || (token === ']' && isInnerAttribute);
    if (depth > 0 || !isEnd) continue;
    items.push(text.slice(start, index + 1));
    start = index + 1;
    isInnerAttribute = false;
  }
  return [...items, text.slice(start)];
}

/** The tests keep their places, since a macro must come before its uses. */
function swapTestItems(code: string, tests: string): string {
  const wanted = splitItems(tests).filter((item) => IS_FOR_TESTS.test(item));
  const items = splitItems(code);
  const last = items.findLastIndex((item) => IS_FOR_TESTS.test(item));
  const swapped = items.map((item, at) => {
    if (!IS_FOR_TESTS.test(item)) return item;
    return wanted.splice(0, at === last ? Infinity : 1).join('');
  });
  return swapped.toSpliced(-1, 0, ...wanted).join('');
}

export const cargo: Runner = {
  declaredCommand: (project) => (hasFile(project, 'Cargo.toml') ? 'cargo test' : undefined),
  dependencies: /(?:^|\/)Cargo\.toml$/,
  prepare: (_project, files) =>
    files.some((path) => posix.basename(path) === 'Cargo.toml')
      ? {
          // Cargo would take what it built from one code for the other's.
          variables: (isInCopy) => (isInCopy ? { CARGO_TARGET_DIR: 'target' } : {}),
          shims: (folder) => ({ cargo: shimRunning(join(folder, 'cargo.cjs')) }),
        }
      : undefined,
  declares: (line, title) => /\b(?:fn|mod) ([\p{L}\p{N}_]+)\s*[({<]/u.exec(line)?.[1] === title,
  swapTests: (path, code, tests) => (path.endsWith('.rs') ? swapTestItems(code, tests) : undefined),
  // A doctest, or a test in a nested module.
  withinSource: /^[ \t]*\/\/[/!] ```[^]*?```|^([ \t]*)#\[test\][^]*?^\1\}/gm,
};
