import { basename } from 'node:path';
import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver/node';
import { messageOf } from '../shared/text';
import { statOf } from '../workspace/disk';
import { isWithin } from '../workspace/layout';
import { FolderWatcher } from '../workspace/watcher';
import { keyOf, type Session } from './session';

const IGNORED = /[\\/](?:node_modules|\.git|findings|\.run-lock[^\\/]*)(?:[\\/]|$)/;

function noticed({ workspace }: Session, path: string, cameOrWent: boolean): void {
  const inWorkspace = workspace.roots.some(
    (root) => isWithin(path, root) && !IGNORED.test(path.slice(root.length)),
  );
  const name = basename(path);
  // A watcher reports a folder that is renamed, removed or created whole, but not what is in it.
  const reshaped =
    inWorkspace &&
    (name === 'goal.json' ||
      (cameOrWent &&
        (/plan.*\.json$|^(?:proposal|request|intent|harness\.config)\.json$/.test(name) ||
          workspace.files.folders.has(path) ||
          statOf(path)?.isDirectory())));
  workspace.changed(path);
  if (!reshaped) return;
  workspace.discovery = undefined;
  workspace.invalidate();
}

/** The client watches its own folders if it can, and the server watches the rest. Call before any read. */
export function watchDisk(session: Session): { register: () => void } {
  const { connection, workspace, client } = session;
  const clientWatches = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  let warned = false;
  const watcher = new FolderWatcher(
    (path) => noticed(session, path, true),
    (folder, error) => {
      if (!warned)
        void connection.window.showWarningMessage(
          `Goalpost cannot watch ${folder}, so changes on disk may go unnoticed: ${messageOf(error)}`,
        );
      warned = true;
    },
  );
  workspace.files.onFolder = (folder) => {
    if (!clientWatches || !workspace.roots.some((root) => isWithin(folder, root))) watcher.add(folder);
  };
  for (const root of workspace.roots) workspace.files.dependOn(root);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) {
      const path = keyOf(uri);
      if (path !== undefined) noticed(session, path, type !== FileChangeType.Changed);
    }
  });
  return {
    register: () =>
      void (
        clientWatches &&
        connection.client.register(DidChangeWatchedFilesNotification.type, {
          watchers: [{ globPattern: '**/*' }],
        })
      ),
  };
}
