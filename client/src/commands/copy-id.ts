// Copy Id.
import { env, window } from 'vscode';
import { Refusal } from '../../../server/src/protocol/refusal';
import { uriOf } from '../document-keys';
import type { Command } from './command';
import { activeFile } from './targets';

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
