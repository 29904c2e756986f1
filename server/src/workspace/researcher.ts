import { spawn } from 'node:child_process';
import { causeOf } from './disk';

const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs the user's command without a shell, and resolves to why it failed, if it did. A signal ends the
 * command and not Goalpost, which still has findings to stamp.
 */
export function runResearcher(
  [program = '', ...args]: readonly string[],
  deltaFile: string,
  outputTo: 'stdout' | 'stderr',
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = spawn(program, args, {
      stdio: [0, outputTo === 'stdout' ? 1 : 2, 2],
      env: { ...process.env, GOALPOST_DELTA: deltaFile },
    });
    for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
    child.on('error', (error) => resolve(`${program} could not be started: ${causeOf(error)}.`));
    child.on('exit', (code, signal) =>
      resolve(
        code === 0
          ? undefined
          : `${program} ${signal ? `was ended by ${signal}` : `failed with exit code ${code}`}.`,
      ),
    );
  });
}
