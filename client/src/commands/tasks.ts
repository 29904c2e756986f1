// A task's life in the editor: starting, showing, answering a dispute, and finishing.
import { basename, join } from 'node:path';
import { Uri, window, workspace } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { announceResult } from '../reports';
import { Server } from '../server';
import type { Command } from './command';
import { consentFor } from './consent';
import { isAsking, type CommandArguments } from './given';
import { askText, pickOne, requireAnswer } from './prompts';
import { runWithProgress, saveBeforeRunning } from './running';
import { topicOf } from './targets';

/** As given, or the active one, or as any topic is chosen. */
export async function taskToActOn(server: Server, given: CommandArguments): Promise<string> {
  if (given.topic !== undefined) return given.topic;
  const [active, ...others] = (await server.run('activeTasks', {})).result.tasks;
  return active && others.length === 0 ? active.topic : topicOf(server, given);
}

async function folderToStartIn(): Promise<string> {
  const [first, ...others] = workspace.workspaceFolders ?? [];
  if (!first) throw new Refusal("Open a project's folder first.");
  const chosen =
    others.length === 0
      ? first
      : await requireAnswer(
          window.showWorkspaceFolderPick({ placeHolder: 'Start the task in which folder?' }),
        );
  return chosen.uri.fsPath;
}

/** The project's own command, for the person to agree to or change. Whatever else would be refused is refused now. */
async function askTestCommand(
  server: Server,
  folder: string,
  statement: string,
): Promise<{ test: string; folder: string }> {
  const found = await server.run('start', { statement, folder }, { dryRun: true }).then(
    ({ result }) => result,
    (error: unknown) => {
      if (error instanceof Refusal && error.reason === 'no-command') return undefined;
      throw error;
    },
  );
  const directory = found?.directory ?? folder;
  const prompt = `${found ? 'This command runs the tests' : 'No test command was found. Which runs the tests'}, in ${directory}${found ? '. Starting is your consent to it.' : '?'}`;
  return { test: await askText('Start Task (2/2)', prompt, { value: found?.command }), folder: directory };
}

export const startTask: Command = async ({ server, tasks }, given) => {
  const chosen = given.folder ?? (await folderToStartIn());
  const statement =
    given.statement ?? (await askText('Start Task (1/2)', 'What should be true when the work is done?'));
  const { test, folder } =
    given.statement === undefined
      ? await askTestCommand(server, chosen, statement)
      : { test: given.testCommand, folder: chosen };

  await saveBeforeRunning();
  const done = await runWithProgress(server, 'Starting the task', 'start', {
    statement,
    test,
    folder,
    refactor: given.refactor,
  });
  if (done.result.folder !== null) tasks.show(done.result.folder);
  return announceResult(done);
};

export const showTask: Command = async ({ server, tasks }, given) =>
  tasks.show(await taskToActOn(server, given));

export const editGoal: Command = async ({ server }, given) => {
  const goal = Uri.file(join(await taskToActOn(server, given), 'goal.json'));
  await window.showTextDocument(goal, { viewColumn: given.column });
};

export const dismissDisputes: Command = async ({ server }, given) =>
  announceResult(
    await server.run('dispute', { topic: await taskToActOn(server, given), dismiss: true, only: given.id }),
  );

export const finishTask: Command = async ({ server }, given) => {
  const topic = await taskToActOn(server, given);
  const { headline } = (await server.run('taskPage', { topic })).result;
  const ways = [
    { label: 'Run the tests, and finish it if it is met', value: false },
    { label: 'Abandon it', description: 'it is kept as history, and holds nobody', value: true },
  ];
  const abandon =
    given.abandon ??
    (headline !== 'MET' &&
      isAsking(given) &&
      (await pickOne(`${basename(topic)} is not known to be met`, ways)));
  const consent = abandon ? [] : await consentFor(server, topic);
  return announceResult(
    await runWithProgress(server, `Finishing ${basename(topic)}`, 'finish', { topic, abandon, consent }),
  );
};
