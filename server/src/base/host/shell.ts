// Runs a check's command line in bash, or where it is plain in Windows' own shell, and reports what happened.
// What that means for the check is left to checks/.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inGitBash, inWindowsShell, isPlainWindowsLine } from './git-bash';
import { launch, type Ending, type Launch } from './launcher';
import { findBash } from './programs';
import { withScratchFolder } from './scratch';
import { streamLines } from './streams';

export interface ShellResult {
  ending: Ending;
  /** For each pipeline in which something failed, the exit code of each of its programs. */
  pipelines: number[][];
  /** The end of standard output, from a line's start. */
  printed: string;
  /** The end of both streams. */
  output: string;
}

interface ShellOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
}

const KEPT_BYTES = 4096;

/**
 * A pipeline succeeds when its last program does, so bash is asked how the others ended: before each command,
 * and at the end of each shell and subshell. `pipefail` would change what the line means instead.
 */
const REPORT_PIPELINES = [
  `__goalpost_report() { case "$*" in *[1-9]*' '*) echo "$*" 2>/dev/null >>"$GOALPOST_PIPELINES" || true;; esac; }`,
  `__goalpost_watch() { __goalpost_depth=$BASH_SUBSHELL; trap '__goalpost_report "\${PIPESTATUS[@]}"' EXIT; }`,
  'set -o functrace',
  `trap '__goalpost_report "\${PIPESTATUS[@]}"; [ "\${__goalpost_depth-}" = $BASH_SUBSHELL ] || __goalpost_watch' DEBUG`,
].join('; ');
const NO_GIT_BASH =
  'this line needs a POSIX shell, and none was found beside git. Install Git for Windows, which has one';

/** The last bytes of a stream. */
class Tail {
  #kept = Buffer.alloc(0);
  #total = 0;

  readonly add = (chunk: Buffer): void => {
    this.#total += chunk.length;
    this.#kept = Buffer.concat([this.#kept, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  };

  get text(): string {
    return this.#kept.toString();
  }

  /** Without a first line whose start was not kept. */
  get wholeLines(): string {
    return this.#total > KEPT_BYTES ? this.text.replace(/^.*/, '') : this.text;
  }
}

type LineResult = Omit<ShellResult, 'pipelines'>;

function notStarted(cause: string): LineResult {
  return { ending: { how: 'not started', cause }, printed: '', output: '' };
}

async function runIn(shell: Omit<Launch, 'stdio'>, options: ShellOptions): Promise<LineResult> {
  const { child, ended } = launch({
    ...options,
    ...shell,
    env: { ...options.env, ...shell.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    endsLeftovers: true,
  });
  const printed = new Tail();
  const output = new Tail();
  child.stdout?.on('data', printed.add).on('data', output.add);
  child.stderr?.on('data', output.add);

  const ending = await ended;
  return { ending, printed: printed.wholeLines, output: output.text };
}

async function runOnPosix(line: string, options: ShellOptions): Promise<LineResult> {
  const bash = findBash();
  if (bash === undefined) return notStarted('bash is not on the path');
  return runIn({ program: bash, args: ['-c', line] }, options);
}

async function runOnWindows(line: string, options: ShellOptions): Promise<LineResult> {
  const path = options.env.PATH ?? process.env.PATH ?? '';
  if (isPlainWindowsLine(line, path)) return runIn(inWindowsShell(line), options);

  const bash = findBash();
  if (bash === undefined) return notStarted(NO_GIT_BASH);
  return withScratchFolder((folder) => runIn(inGitBash(bash, line, folder), options));
}

const runLine = process.platform === 'win32' ? runOnWindows : runOnPosix;

/** It has no input. However it ends, everything that it started ends with it. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  if (!command.includes('|')) return { ...(await runLine(command, options)), pipelines: [] };

  // MSYS inherits no descriptor beyond the usual three, so the codes go to a file.
  return withScratchFolder(async (folder) => {
    const file = join(folder, 'pipelines');
    writeFileSync(file, '');
    const ran = await runLine(`${REPORT_PIPELINES}; ${command}`, {
      ...options,
      env: { ...options.env, GOALPOST_PIPELINES: file },
    });

    // A loop may report the same codes very many times.
    const reports = new Set<string>();
    for await (const line of streamLines(file)) reports.add(line);
    return { ...ran, pipelines: [...reports].map((line) => line.split(' ').map(Number)) };
  });
}
