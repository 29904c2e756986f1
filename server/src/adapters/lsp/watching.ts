// Hears of changes on disk, from the client or from our own watcher, and passes them to the workspace.
import { basename, relative, resolve, sep } from 'node:path';
import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver/node';
import { FolderWatcher } from '../../base/host/watcher';
import { isWithin } from '../../base/store/paths';
import type { Workspace } from '../../base/store/workspace';
import { messageOf } from '../../protocol/text';
import { followCode } from './code-watch';
import { documentKeyOf, type Session } from './session';

const IGNORED = /[\\/](?:node_modules|\.git|findings|\.run-lock[^\\/]*)(?:[\\/]|$)/;

/** How long a folder that is being copied in is given to fill. */
const SETTLE_MS = 1000;

/** Returns whether the workspace may have gained or lost a topic, a plan or a governor. */
function noticeChange(workspace: Workspace, path: string, cameOrWent: boolean): boolean {
  const inWorkspace = workspace.choices.roots.some(
    (root) => isWithin(path, root) && !IGNORED.test(path.slice(root.length)),
  );
  const name = basename(path);
  // A watcher reports a folder that is renamed, removed or created whole, but not what is in it.
  const reshaped =
    inWorkspace &&
    (name === 'goal.json' ||
      (cameOrWent &&
        (/plan.*\.json$|^(?:proposal|request|intent|mission|team|harness\.config)\.json$/.test(name) ||
          workspace.files.folders.has(path) ||
          workspace.host.statOf(path)?.isDirectory())));
  workspace.changed(path);
  return reshaped === true;
}

/** The client watches its own folders if it can, and the server watches the rest. Call before any read. */
export function watchDisk(session: Session): {
  register: () => void;
  cover: (folders: readonly string[]) => void;
} {
  const { connection, workspace, client } = session;
  let clientWatches = client.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
  let warned = false;
  let settling: NodeJS.Timeout | undefined;
  const lookAtCodeSoon = followCode(workspace);
  const onEvent = (path: string, cameOrWent: boolean): void => {
    if (workspace.choices.roots.some((root) => isWithin(path, root))) lookAtCodeSoon();
    if (!noticeChange(workspace, path, cameOrWent)) return;
    workspace.rediscover();
    clearTimeout(settling);
    settling = setTimeout(() => workspace.rediscover(), SETTLE_MS).unref();
  };
  const watcher = new FolderWatcher(
    (path) => onEvent(path, true),
    (folder, error) => {
      if (!warned) {
        void connection.window.showWarningMessage(
          `Goalpost cannot watch ${folder}, so changes on disk may go unnoticed: ${messageOf(error)}`,
        );
      }
      warned = true;
    },
  );
  workspace.files.onFolder = (folder) => {
    const { host, choices } = workspace;
    const isBehindLink = (root: string): boolean =>
      host.realPath(folder) !== resolve(host.realPath(root), relative(root, folder));
    // No editor watches behind links. On Linux, VS Code never hears from folders that were created inside one another at once.
    const covered =
      clientWatches &&
      process.platform !== 'linux' &&
      choices.roots.some((root) => isWithin(folder, root) && !isBehindLink(root));
    if (!covered) watcher.add(folder);
  };
  for (const root of workspace.choices.roots) workspace.files.dependOn(root);
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri, type } of changes) {
      const path = documentKeyOf(uri);
      if (path !== undefined) onEvent(path, type !== FileChangeType.Changed);
    }
  });
  const watchAlone = (): void => {
    clientWatches = false;
    workspace.reload();
    workspace.rediscover();
  };
  return {
    register() {
      if (clientWatches) {
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
          .catch(watchAlone);
      }
    },
    /** A new plan may turn up in any folder, whether or not anything has been read from it. */
    cover(folders) {
      const unwatched = clientWatches
        ? []
        : folders.filter(
            (folder) => !workspace.files.folders.has(folder) && !IGNORED.test(sep + basename(folder)),
          );
      for (const folder of unwatched) workspace.files.dependOn(folder);
      // Something may have arrived between the search and the watch.
      if (unwatched.length > 0) workspace.rediscover();
    },
  };
}
