// Runs the user's researcher in the foreground. A signal ends it and not Goalpost, which has findings to record.
import { isatty } from 'node:tty';
import { failureInWords, launch } from './launcher';

export interface ResearcherEnding {
  /** Why it failed, if it did. */
  failure: string | undefined;
  interrupted: boolean;
}

interface ResearcherOptions {
  deltaFile: string;
  /** The descriptor that its standard output goes to. */
  output: 1 | 2;
  onStart: (pid: number) => void;
}

/** The command runs without a shell. */
export async function runResearcher(
  [program = '', ...args]: readonly string[],
  { deltaFile, output, onStart }: ResearcherOptions,
): Promise<ResearcherEnding> {
  // A terminal signals its whole group. Anywhere else the child gets a group of its own, and hears only from us.
  const sharesTerminal = isatty(0) || isatty(2) || process.platform === 'win32';
  const { child, ended, endTree } = launch({
    program,
    args,
    stdio: [0, output, 2],
    cwd: process.cwd(),
    env: { GOALPOST_DELTA: deltaFile },
    sharesTerminal,
  });

  let wasSignalled = false;
  const passOn = (signal: NodeJS.Signals): void => {
    wasSignalled = true;
    const hasEnded = child.exitCode !== null || child.signalCode !== null;
    if (child.pid === undefined || hasEnded) return;
    if (!sharesTerminal) process.kill(-child.pid, signal);
    else if (signal === 'SIGTERM') child.kill(signal);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, passOn);
  if (child.pid !== undefined) onStart(child.pid);

  const ending = await ended;
  const interrupted = wasSignalled || (ending.how === 'killed' && ending.signal === 'SIGINT');
  if (interrupted) endTree();

  const failure = failureInWords(program, ending);
  return { failure: failure && `${failure}.`, interrupted };
}
