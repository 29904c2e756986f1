// What comes with running a goal's commands from the editor: saved files first, and progress that can be cancelled.
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ProgressLocation, window, workspace, type TextDocument } from 'vscode';
import type { ArgumentsOf, OperationName, ResultOf } from '../../../server/src/engine/operations/all';
import type { Done } from '../../../server/src/protocol/operations';
import { escapeForEditor, listed } from '../../../server/src/protocol/text';
import { Server } from '../server';
import { confirm } from './prompts';

/** Nothing tells of a save that fails, so the wait for one must end. */
const MOST_SAVE_MS = 3000;

/** The editor may have begun a save by itself, as it does for a test run. It then declines ours, and its own is awaited. */
async function trySave(document: TextDocument): Promise<boolean> {
  if (await document.save()) return true;

  const deadline = Date.now() + MOST_SAVE_MS;
  while (document.isDirty && Date.now() < deadline) await setTimeout(50);
  return !document.isDirty;
}

/** Commands read the disk. A draft of a goal is left unsaved, since it is decided as it is typed. */
export async function saveBeforeRunning(): Promise<void> {
  const edited = workspace.textDocuments.filter(
    ({ isDirty, uri, fileName }) =>
      isDirty &&
      uri.scheme === 'file' &&
      workspace.getWorkspaceFolder(uri) &&
      basename(fileName) !== 'goal.json',
  );
  const maySave = workspace.getConfiguration('testing').get('saveBeforeTest', true);
  const names: string[] = [];
  for (const document of edited) {
    const isSaved = maySave && (await trySave(document));
    if (!isSaved) names.push(workspace.asRelativePath(document.uri));
  }
  if (names.length === 0) return;
  await confirm(
    `${listed(names, 3)} ${names.length === 1 ? 'has' : 'have'} unsaved edits.`,
    'The checks run on the saved text, and say nothing of those edits.',
    'Run on the Saved Text',
  );
}

export function runWithProgress<Name extends OperationName>(
  server: Server,
  title: string,
  operation: Name,
  args: ArgumentsOf<Name>,
): Thenable<Done<ResultOf<Name>>> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: escapeForEditor(title), cancellable: true },
    (progress, token) =>
      server.run(operation, args, {
        token,
        onProgress: (label) => progress.report({ message: escapeForEditor(label) }),
      }),
  );
}
