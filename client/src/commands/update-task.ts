// Update, for a task with a plan: hands the steps that are left to an agent.
import { commands, env, window, workspace } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor } from '../../../server/src/protocol/text';
import { claudeCode, configuredResearcher, requireProgram, runInTerminal } from '../researcher';
import type { Server } from '../server';
import type { Command } from './command';
import { pickOne } from './prompts';
import { taskToActOn } from './tasks';

const OPEN_CHAT = 'workbench.action.chat.open';

async function runAgent(server: Server, topic: string, [program = '', ...args]: string[]): Promise<unknown> {
  // The steps are read again, since the question may have waited a long time for its answer.
  const { result } = await server.run('remainingSteps', { topic, beginRun: true });
  const { delta_file: deltaFile, directory: cwd } = result;
  if (deltaFile === undefined) return result;

  const command = [requireProgram(program, cwd), ...args];
  const { failure } = await runInTerminal(command, {
    name: 'Remaining steps',
    cwd,
    deltaFile,
    onStart: () => undefined,
  });
  if (failure !== undefined) throw new Refusal(failure);
  return result;
}

export const updateTask: Command = async ({ server }, given) => {
  const topic = await taskToActOn(server, given);
  const { result, summary } = await server.run('remainingSteps', { topic });
  if (result.steps.length === 0) {
    void window.showInformationMessage(escapeForEditor(summary));
    return result;
  }

  const own = workspace.isTrusted ? configuredResearcher() : undefined;
  const claude = workspace.isTrusted ? claudeCode(result.short_prompt) : undefined;
  if (given.run && !own) {
    throw new Refusal('Set goalpost.update.command, in a trusted workspace, to the agent to run.');
  }
  if (given.run && own) return runAgent(server, topic, own);

  const hasChat = (await commands.getCommands()).includes(OPEN_CHAT);
  const ways: [string, (() => Thenable<unknown>) | undefined][] = [
    ['Run in Claude Code', claude && (() => runAgent(server, topic, claude))],
    ['Run goalpost.update.command', own && (() => runAgent(server, topic, own))],
    [
      'Open in Chat',
      hasChat
        ? () => commands.executeCommand(OPEN_CHAT, { query: result.prompt, isPartialQuery: true })
        : undefined,
    ],
    ['Copy the Prompt', () => env.clipboard.writeText(result.prompt)],
  ];
  const way = await pickOne(
    summary,
    ways.flatMap(([label, value]) => (value ? { label, value } : [])),
  );
  await way();
  return result;
};
