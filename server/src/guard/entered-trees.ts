// The other work trees that a shell command goes into. A client tells only where the command began.
// It is loaded on every tool call, so it stays light.

import { resolve } from 'node:path';
import { canonicalPath } from '../base/host/canonical-path';
import { treeAround, withHome, workTreesBeside } from '../base/host/hook-io';
import type { ToolUse } from '../protocol/guard';

const WORD = /"([^"]*)"|'([^']*)'|([^\s;&|()<>="']+)/g;
const ENTERS_NEXT_WORD = /^(?:cd|pushd|Set-Location|-C|--prefix|--cwd|--dir)$/;
const IS_COMPUTED = /[$`*]/;
/** A command may hold a whole file. */
const MOST_WORDS = 500;

function wordsOf(command: string): string[] {
  const words = [...command.matchAll(WORD)].map(([, double, single, bare]) => double ?? single ?? bare ?? '');
  return words.slice(0, MOST_WORDS);
}

/** Each that it changes into, and each of this repository's in which it names a path. */
export function treesEnteredBy({ command = '', folders, isOpaque }: ToolUse, cwd: string): string[] {
  if (!isOpaque) return [];
  const own = treeAround(cwd);
  const siblings = own === undefined ? [] : workTreesBeside(own);
  const treesOf = (paths: readonly string[]): string[] =>
    paths.flatMap((path) => treeAround(canonicalPath(resolve(cwd, withHome(path)))) ?? []);

  const words = wordsOf(command);
  const entered = words.filter((_word, at) => ENTERS_NEXT_WORD.test(words[at - 1] ?? ''));
  const paths = siblings.length > 0 ? words.filter((word) => /[\\/]/.test(word)) : [];
  const trees = [
    ...treesOf([...folders, ...entered]),
    ...treesOf(paths).filter((tree) => siblings.includes(tree)),
    ...(entered.some((word) => IS_COMPUTED.test(word)) ? siblings : []),
  ];
  return [...new Set(trees)].filter((tree) => tree !== own);
}
