// The commands that need no prompt but the topic.
import { Uri, window } from 'vscode';
import { announce } from '../reports';
import type { Command } from './command';
import { activeFile, topicOf } from './targets';

function onTopic(operation: 'snapshot' | 'restore' | 'recover', lines: number): Command {
  return async ({ server }, given) => {
    const done = await server.run(operation, { topic: await topicOf(server, given) });
    announce(done, lines);
    return done.result;
  };
}

export const saveSnapshot = onTopic('snapshot', 1);
export const restore = onTopic('restore', 1);
export const recover = onTopic('recover', 4);

export const removeBom: Command = async ({ server }, { file = activeFile() ?? '' }) =>
  (await server.run('removeBom', { file })).result;

export const moveFinding: Command = async ({ server }, given) => {
  const { result } = await server.run('moveFinding', {
    topic: await topicOf(server, given),
    file: given.file ?? activeFile() ?? '',
  });
  await window.showTextDocument(Uri.file(result.path));
  return result;
};
