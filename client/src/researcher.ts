import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { Disposable, ProcessExecution, Task, TaskRevealKind, tasks, TaskScope, workspace } from 'vscode';
import { messageOf } from '../../server/src/shared/text';

export function configuredResearcher(): string[] | undefined {
  const command = workspace.getConfiguration('goalpost').get<unknown>('update.command');
  return Array.isArray(command) && command.length > 0 ? command.map(String) : undefined;
}

/** The command that gives Claude Code a line, where it is installed. */
export function claudeCode(line: string): string[] | undefined {
  const name = process.platform === 'win32' ? 'claude.exe' : 'claude';
  const program = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find(existsSync);
  return program === undefined ? undefined : [program, line];
}

/**
 * A task rather than a bare terminal, because it needs no shell and its output stays after it ends.
 * Resolves to why the command failed, if it did.
 */
export function runInTerminal(
  [program = '', ...args]: string[],
  cwd: string,
  deltaFile: string,
): Promise<string | undefined> {
  const run = randomUUID();
  const task = new Task(
    { type: 'goalpost', run },
    TaskScope.Workspace,
    'Research',
    'Goalpost',
    new ProcessExecution(program, args, { cwd, env: { GOALPOST_DELTA: deltaFile } }),
    [],
  );
  task.presentationOptions = { reveal: TaskRevealKind.Always, focus: true, clear: true };
  return new Promise((resolve) => {
    let failure: string | undefined = `${program} did not start, or was cancelled.`;
    const end = (): void => {
      listeners.dispose();
      resolve(failure);
    };
    const listeners = Disposable.from(
      tasks.onDidEndTaskProcess(({ execution, exitCode }) => {
        if (execution.task.definition.run === run && exitCode !== undefined)
          failure = exitCode === 0 ? undefined : `${program} failed with exit code ${exitCode}.`;
      }),
      tasks.onDidEndTask(({ execution }) => execution.task.definition.run === run && end()),
    );
    tasks.executeTask(task).then(undefined, (error: unknown) => {
      failure = `${program} could not be started: ${messageOf(error)}`;
      end();
    });
  });
}
