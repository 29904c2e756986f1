// Asks before a goal's commands are run.
import { basename } from 'node:path';
import { window, workspace } from 'vscode';
import { isRun } from '../../../server/src/protocol/proof';
import { count, escapeForEditor, escapeForTerminal, shownCommand } from '../../../server/src/protocol/text';
import type { Server } from '../server';
import { requireAnswer } from './prompts';
import { saveBeforeRunning } from './running';
import { summaryOf } from './targets';

/** Saves what they will read. Gives the commands to run this once, after showing the exact text of each that is not allowed yet. */
export async function consentFor(server: Server, topic: string, only?: readonly string[]): Promise<string[]> {
  if (!workspace.isTrusted) return [];
  const { pending: all, directory } = (await server.run('allow', { topic }, { dryRun: true })).result;
  const { checks } = await summaryOf(server, topic);
  if (checks.some((check) => isRun(check) && (only?.includes(check.id) ?? true))) await saveBeforeRunning();
  const pending = all.filter((command) =>
    checks.some((check) => check.command === command && (only?.includes(check.id) ?? true)),
  );
  if (pending.length === 0) return [];
  const detail = `${pending.map(shownCommand).join('\n\n')}\n\nIn bash, from ${escapeForTerminal(directory)}`;
  const answer = await requireAnswer(
    window.showWarningMessage(
      escapeForEditor(`Run ${count(pending.length, 'command')} of ${basename(topic)}?`),
      { modal: true, detail },
      'Run Once',
      'Always Allow',
    ),
  );
  if (answer === 'Always Allow') await server.run('allow', { topic, commands: pending });
  return pending;
}
