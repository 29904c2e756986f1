import { spawn } from 'node:child_process';
import { ignoreIoErrors } from './errors';

export interface ShellResult {
  ending: 'exited' | 'killed' | 'timed out' | 'cancelled' | 'no shell';
  code: number | null;
  /** A program in its last pipeline was not found. */
  missing: boolean;
  /** The end of standard output, from a line's start. */
  printed: string;
  /** The end of both streams. */
  output: string;
}

const KEPT_BYTES = 4096;
const DRAIN_MS = 200;
export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** `missing | wc -l` prints 0 and succeeds, so the shell is asked how each part ended. */
const REPORT_PIPELINE = `trap 'echo " \${PIPESTATUS[*]} " >&3' EXIT; `;

function tail(): { add: (chunk: Buffer) => void; text: () => string; isCut: () => boolean } {
  let [kept, total] = [Buffer.alloc(0), 0];
  return {
    add(chunk) {
      total += chunk.length;
      kept = Buffer.concat([kept, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
    },
    text: () => kept.toString(),
    isCut: () => total > KEPT_BYTES,
  };
}

/** Runs a line in bash with no input. However it ends, its whole process group ends with it. */
export function runShell(
  command: string,
  {
    cwd,
    env,
    timeoutMs,
    signal,
  }: { cwd: string; env: Record<string, string>; timeoutMs: number; signal?: AbortSignal | undefined },
): Promise<ShellResult> {
  const child = spawn('bash', ['-c', REPORT_PIPELINE + command], {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [printed, output, statuses] = [tail(), tail(), tail()];
  child.stdout?.on('data', printed.add).on('data', output.add);
  child.stderr?.on('data', output.add);
  child.stdio[3]?.on('data', statuses.add);
  let ending: ShellResult['ending'] | undefined;
  const endGroup = (): void =>
    ignoreIoErrors(
      () =>
        void (
          child.pid !== undefined &&
          process.kill(process.platform === 'win32' ? child.pid : -child.pid, 'SIGKILL')
        ),
    );
  const stop = (why: ShellResult['ending']): void => {
    ending ??= why;
    endGroup();
  };
  const cancel = (): void => stop('cancelled');
  const dieToo = (name: NodeJS.Signals): void => {
    endGroup();
    process.kill(process.pid, name);
  };
  const limit = setTimeout(() => stop('timed out'), Math.min(timeoutMs, 2 ** 31 - 1));
  signal?.addEventListener('abort', cancel);
  process.once('exit', endGroup);
  for (const name of SIGNALS) process.once(name, dieToo);
  child.on('error', () => (ending = 'no shell'));
  child.on('exit', (code) => {
    stop(code === null ? 'killed' : 'exited');
    // A process that left the group may still hold the pipes.
    setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS).unref();
  });
  return new Promise((done) =>
    child.on('close', (code) => {
      clearTimeout(limit);
      signal?.removeEventListener('abort', cancel);
      process.off('exit', endGroup);
      for (const name of SIGNALS) process.off(name, dieToo);
      done({
        ending: ending ?? 'killed',
        code,
        missing: code === 127 || statuses.text().includes(' 127 '),
        printed: printed.isCut() ? printed.text().replace(/^.*/, '') : printed.text(),
        output: output.text(),
      });
    }),
  );
}
