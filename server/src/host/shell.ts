// Runs a check's command line in bash, and reports what happened. What that means for the check is left to checks/.
import { type Ending, launch } from './launcher';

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
  `__goalpost_report() { case "$*" in *[1-9]*' '*) echo "$*" 2>/dev/null >&9 || true;; esac; }`,
  `__goalpost_watch() { __goalpost_depth=$BASH_SUBSHELL; trap '__goalpost_report "\${PIPESTATUS[@]}"' EXIT; }`,
  'set -o functrace',
  `trap '__goalpost_report "\${PIPESTATUS[@]}"; [ "\${__goalpost_depth-}" = $BASH_SUBSHELL ] || __goalpost_watch' DEBUG`,
].join('; ');
const REPORT_DESCRIPTOR = 9;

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

/** It has no input. However it ends, everything that it started ends with it. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  const unused = new Array<'ignore'>(REPORT_DESCRIPTOR - 3).fill('ignore');
  const { child, ended } = launch({
    ...options,
    program: 'bash',
    args: ['-c', command.includes('|') ? `${REPORT_PIPELINES}; ${command}` : command],
    stdio: ['ignore', 'pipe', 'pipe', ...unused, 'pipe'],
    endsLeftovers: true,
  });

  const printed = new Tail();
  const output = new Tail();
  child.stdout?.on('data', printed.add).on('data', output.add);
  child.stderr?.on('data', output.add);

  // A loop may report the same codes very many times.
  const reports = new Set<string>();
  let unfinished = '';
  child.stdio.at(REPORT_DESCRIPTOR)?.on('data', (chunk: Buffer) => {
    const lines = (unfinished + chunk.toString()).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) reports.add(line);
  });

  const ending = await ended;
  const pipelines = [...reports].map((line) => line.split(' ').map(Number));
  return { ending, pipelines, printed: printed.wholeLines, output: output.text };
}
