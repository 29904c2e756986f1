// Commands that ask nothing: the fixes that no text edit can make, Copy Id and the tour.
import { commands, env, Uri, window, workspace } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { uriOf } from '../document-keys';
import type { Command } from './command';
import { activeFile, topicOf } from './targets';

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

/** Follows a fix that edits another file, whose unsaved tab would otherwise block the next write. */
export const saveFixed: Command = async (_, { file }) =>
  file !== undefined && (await workspace.openTextDocument(file)).save();

export const copyId: Command = async ({ server }, given) => {
  const file = activeFile();
  const uri = file === undefined ? undefined : uriOf(file);
  const id =
    given.id ??
    given.finding ??
    given.version ??
    (given.file?.startsWith('gv-') ? given.file : uri && (await server.describe(uri))?.id);
  if (id === undefined) {
    throw new Refusal('Open a goal, a snapshot or a plan that is valid JSON to copy its id.');
  }
  await env.clipboard.writeText(id);
  window.setStatusBarMessage('Copied the id', 3000);
  return id;
};

export const tour: Command = async () => {
  const open = (): Thenable<unknown> =>
    commands.executeCommand('workbench.action.openWalkthrough', 'goalpost.goalpost#start');
  // The editor reads extensions' walkthroughs only once it has been asked for one.
  await open();
  await open();
};
