// Which files of some code name another file, as an import or as a path.
import { posix } from 'node:path';
import { type CodeFiles, differingNames } from './code-listing';
import { Contents } from './contents';
import { isProgramText } from './test-files';

const INDEX = /\/(?:index|__init__|mod)$/;

function withoutEnding(path: string): string {
  return path.replace(/\.[^./]+$/, '');
}

/** What an import of it is sure to hold. */
function wordFor(path: string): string {
  return posix.basename(withoutEnding(path).replace(INDEX, ''));
}

/** Whether a string in the text of `from` is a path to `path`, from that file or from a folder above it. */
export function namesPath(text: string, from: string, path: string): boolean {
  const stem = withoutEnding(path);
  const isIt = (named: string): boolean =>
    [path, stem, stem.replace(INDEX, '')].includes(named) ||
    (/\.[cm]?js$/.test(named) && withoutEnding(named) === stem);
  return [...text.matchAll(/["'`](?:<rootDir>|[@~](?=\/))?([^"'`\s]+)["'`]/g)].some(([, named = '']) =>
    named.startsWith('.')
      ? isIt(posix.join(posix.dirname(from), named))
      : named.includes('/') && `/${stem}`.endsWith(posix.join('/', withoutEnding(named))),
  );
}

/** Whether the text of `from` imports `path`, or holds a path to it. */
export function imports(text: string, from: string, path: string): boolean {
  const word = wordFor(path);
  if (!text.includes(word)) return false;

  const hasWord = (line: string): boolean => line.split(/[^\p{L}\p{N}_]+/u).includes(word);
  if (path.endsWith('.py')) {
    return (
      from.endsWith('.py') &&
      (text.match(/^\s*(?:from \S+ import (?:\([^)]*\)|.*)|import .*)/gm) ?? []).some(hasWord)
    );
  }
  if (path.endsWith('.rs')) {
    return (
      from.endsWith('.rs') &&
      path.startsWith(posix.dirname(from)) &&
      (text.match(/\bmod \w+;/g) ?? []).some(hasWord)
    );
  }
  return namesPath(text, from, path);
}

/** The files of `code` that import one, or hold a path to it, with their texts. */
export async function findReferrers(
  contents: Contents,
  code: CodeFiles,
  path: string,
): Promise<Map<string, string>> {
  const { workspace, top, now } = contents;
  if (!code.has(path)) return new Map();
  // Git searches today's files, so those that differ are read as well.
  const { output } = await workspace.host.git(top, [
    'grep',
    '-l',
    '-z',
    '-I',
    '-F',
    '--untracked',
    '-e',
    wordFor(path),
  ]);
  const candidates = new Set([...(output?.toString().split('\0') ?? []), ...differingNames(code, now)]);

  const referrers = new Map<string, string>();
  for (const from of [...candidates].filter(
    (each) => each !== path && code.has(each) && isProgramText(each),
  )) {
    const text = await contents.textIn(code, from);
    if (imports(text, from, path)) referrers.set(from, text);
  }
  return referrers;
}
