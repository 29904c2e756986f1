// What comes with running a goal's commands from the editor: saved files first, and progress that can be cancelled.
import { basename } from 'node:path';
import { ProgressLocation, window, workspace, type TextDocument } from 'vscode';
import type { ArgumentsOf, OperationName, ResultOf } from '../../../server/src/operations/all';
import type { Done } from '../../../server/src/protocol/operations';
import { escapeForEditor, listed } from '../../../server/src/protocol/text';
import { Server } from '../server';
import { confirm } from './prompts';

/** `isDirty` lags behind a save that the editor has begun by itself, as it does for a test run. */
async function isOnDisk(document: TextDocument): Promise<boolean> {
  const saved = await workspace.fs.readFile(document.uri).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => undefined,
  );
  return !document.isDirty || saved === document.getText();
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
    if (maySave) await document.save();
    if (!(await isOnDisk(document))) names.push(workspace.asRelativePath(document.uri));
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
