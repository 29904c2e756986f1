// Finds the user's researcher, and runs it in a terminal.
import which from 'which';
import { randomUUID } from 'node:crypto';
import { isAbsolute, resolve } from 'node:path';
import { Disposable, ProcessExecution, Task, TaskRevealKind, tasks, TaskScope, Uri, workspace } from 'vscode';
import { Refusal } from '../../server/src/protocol/refusal';
import { messageOf, quote } from '../../server/src/protocol/text';

export function configuredResearcher(): string[] | undefined {
  const command = workspace.getConfiguration('goalpost').get<unknown>('update.command');
  return Array.isArray(command) && command.length > 0 ? command.map(String) : undefined;
}

/** The command that gives Claude Code a line, where it is installed outside the workspace. */
export function claudeCode(line: string): string[] | undefined {
  const found = which.sync('claude', { all: true, nothrow: true }) ?? [];
  const program = found.find((path) => isAbsolute(path) && !workspace.getWorkspaceFolder(Uri.file(path)));
  return program === undefined ? undefined : [program, line];
}

/** The program's full path, with its `.cmd` on Windows. A terminal would fail on a missing one without a word. */
export function requireProgram(program: string, cwd: string): string {
  const found = which.sync(/[\\/]/.test(program) ? resolve(cwd, program) : program, { nothrow: true });
  if (found === null) {
    throw new Refusal(
      `The researcher was not found: there is no program ${quote(program)}. Check goalpost.update.command.`,
    );
  }
  return found;
}

const INTERRUPTED = 130;
/** The editor reports success for a process that a signal ended. This parent gives it a code, and reads no argument. */
const SIGNAL_REPORTER =
  process.platform === 'win32'
    ? []
    : ['/bin/sh', '-c', `trap 'exit ${INTERRUPTED}' INT; "$@"; exit`, 'goalpost'];

/** A task rather than a bare terminal, because its arguments go as they are and its output stays after it ends. */
export function runInTerminal(
  command: string[],
  {
    name,
    cwd,
    deltaFile,
    onStart,
  }: { name: string; cwd: string; deltaFile: string; onStart: (pid: number) => void },
): Promise<{ failure: string | undefined; interrupted: boolean }> {
  const run = randomUUID();
  const [program = '', ...args] = [...SIGNAL_REPORTER, ...command];
  const execution = new ProcessExecution(program, args, { cwd, env: { GOALPOST_DELTA: deltaFile } });
  const task = new Task({ type: 'goalpost', run }, TaskScope.Workspace, name, 'Goalpost', execution, []);
  task.presentationOptions = { reveal: TaskRevealKind.Always, focus: true, clear: true, echo: false };
  return new Promise((ended) => {
    let code: number | undefined;
    const end = (failure?: string): void => {
      listeners.dispose();
      // A terminal that is closed gives no code.
      const interrupted = failure === undefined && (code === undefined || code === INTERRUPTED);
      ended({
        interrupted,
        failure: failure ?? (code && !interrupted ? `The researcher exited with code ${code}.` : undefined),
      });
    };
    const isOurs = (event: { execution: { task: Task } }): boolean =>
      event.execution.task.definition.run === run;
    const listeners = Disposable.from(
      tasks.onDidStartTaskProcess((event) => isOurs(event) && onStart(event.processId)),
      tasks.onDidEndTaskProcess((event) => {
        if (isOurs(event)) code = event.exitCode;
      }),
      tasks.onDidEndTask((event) => isOurs(event) && end()),
    );
    tasks
      .executeTask(task)
      .then(undefined, (error: unknown) => end(`The researcher could not be started: ${messageOf(error)}`));
  });
}
