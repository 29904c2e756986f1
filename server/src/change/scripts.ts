// The files that a test command runs as scripts, itself or through package.json, a Makefile or another script.
import parseShell from 'shell-quote/parse';
import { posix, relative, sep } from 'node:path';
import { JsonDocument } from '../base/json/document';
import { objectOf, stringsOf } from '../base/json/values';
import type { CodeFiles } from './code-listing';
import { Contents } from './contents';

/** The word after one of these is a file that is run or obeyed, and not one that is merely linted. */
const RUNS_NEXT_WORD = /^(?:node|tsx|sh|bash|python3?|--require|-r|--import|--config|-c)$/;
const RUNS_PACKAGE_SCRIPT = /^(?:npm|pnpm|yarn|bun|run-s|run-p|npm-run-all)$/;
/** Further in, a script may be the very program that is tested, or its build. */
const NAMED_FOR_TESTS = /test|spec|check|verify|\bci\b/i;

function wordsOf(line: string): (string | undefined)[] {
  try {
    return parseShell(line.replace(/^\s*[@+-]+/, '')).map((word) =>
      typeof word === 'string' ? word : undefined,
    );
  } catch {
    return [];
  }
}

/** The lines of a target's recipe, and a `make` for each target that it needs. */
function recipeOf(makefile: string, target: string): string[] {
  const rules = makefile.matchAll(/^([^\s:#=][^:#=\n]*):(?!=)(.*)\r?\n((?:\t.*\r?\n?)*)/gm);
  return [...rules].flatMap(([, names = '', needs = '', recipe = '']) =>
    names.split(/\s+/).includes(target)
      ? [`make ${needs}`, ...recipe.replaceAll('$(MAKE)', 'make').split(/\r?\n/)]
      : [],
  );
}

/** As `code` has them, by their paths from the top. `folder` is where the command runs. */
export async function findScripts(
  contents: Contents,
  code: CodeFiles,
  folder: string,
  command: string,
): Promise<string[]> {
  const pathOf = (name: string): string =>
    posix.join(relative(contents.top, folder).replaceAll(sep, '/'), name);
  const makefile = await contents.textIn(code, pathOf('Makefile'));
  const ofPackage = objectOf(
    objectOf(new JsonDocument(await contents.textIn(code, pathOf('package.json'))).value).scripts,
  );
  const found = new Set<string>();
  /** Whether each is close enough to the command that whatever it runs is a test's. */
  const lines = new Map([[command, true]]);
  const addLines = (more: readonly string[], isDirect: boolean): void =>
    more.forEach((line) => lines.set(line, isDirect || lines.get(line) === true));

  for (const [line, isDirect] of lines) {
    const words = wordsOf(line);
    for (const [at, word] of words.entries()) {
      if (word === undefined) continue;
      const rest = words.slice(
        at + 1,
        words.includes(undefined, at) ? words.indexOf(undefined, at) : undefined,
      ) as string[];
      if (word === 'make') {
        found.add(pathOf('Makefile'));
        addLines(
          rest.flatMap((target) => recipeOf(makefile, target)),
          false,
        );
      }
      if (RUNS_PACKAGE_SCRIPT.test(word)) {
        const names = rest.flatMap((name) => [`pre${name}`, name, `post${name}`]);
        addLines(stringsOf(names.map((name) => ofPackage[name])), line === command);
      }

      const previous = words[at - 1];
      const isRun = previous === undefined ? word.includes('/') : RUNS_NEXT_WORD.test(previous);
      if (!isRun || !code.has(pathOf(word)) || !(isDirect || NAMED_FOR_TESTS.test(word))) continue;
      found.add(pathOf(word));
      const text = await contents.textIn(code, pathOf(word));
      if (word.endsWith('.sh') || /^#!.*sh\b/.test(text)) addLines(text.split(/\r?\n/), false);
    }
  }
  return [...found];
}
