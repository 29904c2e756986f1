import { basename } from 'node:path';
import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver/node';
import { messageOf } from '../shared/text';
import { statOf } from '../workspace/disk';
import { isWithin } from '../workspace/layout';
import { FolderWatcher } from '../workspace/watcher';
import type { Workspace } from '../workspace/workspace';
import { keyOf, type Session } from './session';

const IGNORED = /[\\/](?:node_modules|\.git|findings|\.run-lock[^\\/]*)(?:[\\/]|$)/;

/** How long a folder that is being copied in is given to fill. */
const SETTLE_MS = 1000;

function searchAgain(workspace: Workspace): void {
  workspace.discovery = undefined;
  workspace.invalidate();
}

/** Returns whether the workspace may have gained or lost a topic, a plan or a governor. */
function noticed(workspace: Workspace, path: string, cameOrWent: boolean): boolean {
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
  return reshaped === true;
}

/** The client watches its own folders if it can, and the server watches the rest. Call before any read. */
export function watchDisk(session: Session): { register: () => void } {
  const { connection, workspace, client } = session;
  const clientWatches = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  let warned = false;
  let settling: NodeJS.Timeout | undefined;
  const onEvent = (path: string, cameOrWent: boolean): void => {
    if (!noticed(workspace, path, cameOrWent)) return;
    searchAgain(workspace);
    clearTimeout(settling);
    settling = setTimeout(() => searchAgain(workspace), SETTLE_MS).unref();
  };
  const watcher = new FolderWatcher(
    (path) => onEvent(path, true),
    (folder, error) => {
      if (!warned)
        void connection.window.showWarningMessage(
          `Goalpost cannot watch ${folder}, so changes on disk may go unnoticed: ${messageOf(error)}`,
        );
      warned = true;
    },
  );
  workspace.files.onFolder = (folder) => {
    // On Linux, VS Code never hears from folders that were created inside one another at once.
    const covered =
      clientWatches && process.platform !== 'linux' && workspace.roots.some((root) => isWithin(folder, root));
    if (!covered) watcher.add(folder);
  };
  for (const root of workspace.roots) workspace.files.dependOn(root);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) {
      const path = keyOf(uri);
      if (path !== undefined) onEvent(path, type !== FileChangeType.Changed);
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
