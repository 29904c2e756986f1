// What comes with running a goal's commands from the editor: saved files first, and progress that can be cancelled.
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  CancellationTokenSource,
  ProgressLocation,
  window,
  workspace,
  type CancellationToken,
  type TextDocument,
} from 'vscode';
import type { ArgumentsOf, OperationName, ResultOf } from '../../../server/src/engine/operations/all';
import type { Done } from '../../../server/src/protocol/operations';
import { escapeForEditor, listed } from '../../../server/src/protocol/text';
import { documentKeyOf } from '../document-keys';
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

export async function saveIfEdited(path: string): Promise<void> {
  const document = workspace.textDocuments.find(({ isDirty, uri }) => isDirty && documentKeyOf(uri) === path);
  if (document) await trySave(document);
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

const running = new Map<string, { what: string; result: Promise<unknown> }>();

/** One run at a time in a place. Asking again for the same joins it, and anything else waits its turn. */
export function runAlone<T>(place: string, what: string, run: () => Thenable<T>): Promise<T> {
  const earlier = running.get(place);
  if (earlier?.what === what) return earlier.result as Promise<T>;

  const result = Promise.allSettled([earlier?.result])
    .then(run)
    .finally(() => {
      if (running.get(place)?.result === result) running.delete(place);
    });
  running.set(place, { what, result });
  return result;
}

/** `others` are further ways to cancel it. */
export function showProgress<Name extends OperationName>(
  server: Server,
  title: string,
  operation: Name,
  args: ArgumentsOf<Name>,
  ...others: CancellationToken[]
): Thenable<Done<ResultOf<Name>>> {
  return window.withProgress(
    { location: ProgressLocation.Notification, title: escapeForEditor(title), cancellable: true },
    (progress, token) => {
      const cancelled = new CancellationTokenSource();
      for (const each of [token, ...others]) each.onCancellationRequested(() => cancelled.cancel());

      const onProgress = (label: string): void => progress.report({ message: escapeForEditor(label) });
      return server.run(operation, args, { token: cancelled.token, onProgress });
    },
  );
}

export function runWithProgress<Name extends OperationName>(
  server: Server,
  title: string,
  operation: Name,
  args: ArgumentsOf<Name> & { topic?: string; folder?: string },
): Promise<Done<ResultOf<Name>>> {
  const what = JSON.stringify([operation, args]);
  return runAlone(args.topic ?? args.folder ?? '', what, () => showProgress(server, title, operation, args));
}
