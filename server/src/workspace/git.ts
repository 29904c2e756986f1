import { execFile } from 'node:child_process';
import { JsonDocument } from '../json/document';
import { MIB } from '../json/limits';

const MOST_COMMITS = 5000;

/** Undefined where git is missing, or the folder is in no repository, or the command fails. */
export function git(folder: string, args: string[], input = ''): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const options = {
      cwd: folder,
      encoding: 'buffer',
      maxBuffer: 512 * MIB,
      timeout: 60_000,
      env: { ...process.env, GIT_OPTIONAL_LOCKS: '0' },
    } as const;
    const child = execFile('git', args, options, (error, output) => resolve(error ? undefined : output));
    // Git may exit without reading, which the exit code already reports.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** The documents for some blob ids, in the same order. */
export async function readBlobs(folder: string, ids: readonly string[]): Promise<JsonDocument[]> {
  const output =
    ids.length > 0 ? await git(folder, ['cat-file', '--batch'], `${ids.join('\n')}\n`) : undefined;
  const documents: JsonDocument[] = [];
  for (let at = 0; output && at < output.length;) {
    const start = output.indexOf('\n', at) + 1;
    const size = output.toString('utf8', at, start - 1).split(' ')[2];
    documents.push(new JsonDocument(output.toString('utf8', start, start + Number(size ?? 0))));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return documents;
}

/** Every goal and snapshot in the index and in history. Any folder will do, since topics get renamed. */
export async function goalsInGit(folder: string): Promise<JsonDocument[]> {
  const paths = ['--', ':(top,glob)**/goal.json', ':(top,glob)**/goals/goal-gv-????????????.json'];
  const listings = await Promise.all([
    git(folder, ['ls-files', '--stage', ...paths]),
    git(folder, [
      'log',
      '--all',
      '--reflog',
      '--full-history',
      '-m',
      '--root',
      '--raw',
      '--no-abbrev',
      '--no-renames',
      '--format=',
      `-n${MOST_COMMITS}`,
      ...paths,
    ]),
  ]);
  const ids = listings.flatMap((listing) => listing?.toString().match(/\b(?!0{40})[0-9a-f]{40,64}\b/g) ?? []);
  return readBlobs(folder, [...new Set(ids)]);
}
