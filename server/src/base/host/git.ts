// Runs git, with nothing inherited that would point it at another repository, and never taking a lock.
import { failureInWords, launch, type Launch } from './launcher';
import { findProgram } from './programs';

export type GitAnswer =
  /** `warning` is the first thing that it complained of, though it went on. */
  | { output: Buffer; warning: string | undefined; failure?: undefined }
  | { output?: undefined; failure: 'missing' | 'no repository' | 'failed'; message: string };

/** A hook's environment points at the repository's top, which is wrong for any other folder. */
const POINTERS = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/;
const TIMEOUT_MS = 60_000;

/** Lay it over an environment, to take those variables out. */
export function withoutGitPointers(): NodeJS.ProcessEnv {
  const pointers = Object.keys(process.env).filter((name) => POINTERS.test(name));
  return Object.fromEntries(pointers.map((name) => [name, undefined]));
}

type GitOptions = Pick<Launch, 'env' | 'signal' | 'timeoutMs'>;

export async function git(
  folder: string,
  args: string[],
  input = '',
  options: GitOptions = {},
): Promise<GitAnswer> {
  const { child, ended } = launch({
    program: findProgram('git') ?? 'git',
    // A file monitor is a program that the repository names, and it may be behind.
    args: ['-C', folder, '-c', 'core.fsmonitor=false', ...args],
    stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    timeoutMs: TIMEOUT_MS,
    ...options,
    env: { ...withoutGitPointers(), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...options.env },
  });
  const output: Buffer[] = [];
  const errors: Buffer[] = [];
  child.stdout?.on('data', (chunk: Buffer) => output.push(chunk));
  child.stderr?.on('data', (chunk: Buffer) => errors.push(chunk));
  // Git may exit without reading, which the exit code already reports.
  child.stdin?.on('error', () => undefined).end(input);

  const ending = await ended;
  const failure = failureInWords('git', ending);
  const complaints = Buffer.concat(errors).toString().split('\n').filter(Boolean);
  if (failure === undefined) {
    const warning = complaints.find((line) => /^error: |^warning: could not open directory/.test(line));
    return { output: Buffer.concat(output), warning: warning?.replace(/^\w+: /, '') };
  }

  const [complaint] = complaints;
  if (ending.how === 'not started') return { failure: 'missing', message: failure };
  if (complaint === undefined) return { failure: 'failed', message: failure };
  if (complaint.includes('not a git repository')) {
    return { failure: 'no repository', message: `${folder} is not in a git repository` };
  }
  return { failure: 'failed', message: `git refused: ${complaint.replace(/^(?:fatal|error): /, '')}` };
}
