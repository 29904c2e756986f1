// New Goal, for research and for a task.
import { Uri, window, workspace } from 'vscode';
import type { ArgumentsOf } from '../../../server/src/operations/all';
import type { Server } from '../server';
import type { Command } from './command';
import { askFolder } from './folder-prompts';
import { askDimensions, askText } from './prompts';
import { startTask } from './tasks';

async function start(server: Server, args: ArgumentsOf<'init'>): Promise<unknown> {
  const { result } = await server.run('init', args);
  await window.showTextDocument(Uri.file(result.path));
  return result;
}

export const newGoal: Command = async ({ server }, given) =>
  start(server, {
    folder: given.folder ?? given.file ?? (await askFolder('New Goal (1/3)', 'reports/my-topic')),
    statement:
      given.statement ??
      (await askText('New Goal (2/3)', 'The one decision that this research makes possible')),
    dimensions:
      given.dimensions ??
      (await askDimensions('New Goal (3/3)', 'The angles to research, separated by commas')),
  });

/** With a folder or commands, it makes the command goal that it always has. */
export const newTask: Command = async (services, given) => {
  const { server } = services;
  if (given.folder === undefined && given.commands === undefined) return startTask(services, given);
  const folder = given.folder ?? (await askFolder('New Goal for a Command (1/3)', 'tasks/my-task'));
  const statement =
    given.statement ?? (await askText('New Goal for a Command (2/3)', 'What is true when the task is done'));
  const runIn = given.runIn ?? workspace.getWorkspaceFolder(Uri.file(folder))?.uri.fsPath;
  const prompt = `A command that succeeds only then${runIn === undefined ? '' : `. It runs in ${runIn}`}`;
  const commands = given.commands ?? [
    await askText('New Goal for a Command (3/3)', prompt, { value: 'npm test' }),
  ];
  return start(server, { folder, statement, commands, runIn });
};
