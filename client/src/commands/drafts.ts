// Choosing between two drafts of goal.json: the editor's and the disk's.
import { basename, join } from 'node:path';
import { commands, Uri, window, workspace } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { escapeForEditor } from '../../../server/src/protocol/text';
import type { Command, Services } from './command';
import { isAsking, type CommandArguments } from './given';
import { pickOne } from './prompts';
import { topicOf } from './targets';

export function offerCopy(message: string, path: string | null): void {
  void window
    .showInformationMessage(escapeForEditor(message), ...(path === null ? [] : ['Open the Copy']))
    .then((answer) => void (answer && path && window.showTextDocument(Uri.file(path))));
}

export const chooseDraft: Command = async ({ server, reports }, given) => {
  const topic = await topicOf(server, given);
  const name = basename(topic);
  const compareAndAsk = async (): Promise<'editor' | 'disk'> => {
    const file = Uri.file(join(topic, 'goal.json'));
    const saved = reports.document(
      `${name}/on disk/goal.json`,
      new TextDecoder().decode(await workspace.fs.readFile(file)),
    );
    await commands.executeCommand(
      'vscode.diff',
      saved,
      file,
      escapeForEditor(`${name}: on disk ↔ in the editor`),
    );
    try {
      return await pickOne(`Two drafts of ${name}: go on with which? A copy of the other is kept.`, [
        { label: 'The one in the editor', description: 'the lines marked +', value: 'editor' as const },
        { label: 'The one on disk', description: 'the lines marked −', value: 'disk' as const },
      ]);
    } finally {
      await reports.close(saved);
    }
  };
  const { summary, result } = await server.run('chooseDraft', {
    topic,
    keep: given.keep ?? (await compareAndAsk()),
  });
  offerCopy(summary, result.kept);
  return result;
};

/** Where there are two drafts, has the user choose before going on. A script gets the refusal. */
export async function withOneDraft<T>(
  services: Services,
  topic: string,
  given: CommandArguments,
  action: () => Promise<T>,
): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== 'two-drafts' || !isAsking(given)) throw error;
    await chooseDraft(services, { topic });
    return action();
  }
}

export const showKeptCopies: Command = async ({ server }) => {
  const { copies } = (await server.run('keptCopies', {})).result;
  const path = await pickOne(
    'Kept copies, newest first',
    copies.map((copy) => ({
      label: copy.of,
      description: new Date(copy.at).toLocaleString(),
      detail: copy.summary,
      value: copy.path,
    })),
    'No copy has been kept. One is, whenever Goalpost or a second writer replaces your text.',
  );
  await window.showTextDocument(Uri.file(path));

  return { path };
};
