// Where Goalpost keeps what it knows of a project, outside that project.
import { join, relative } from 'node:path';
import { codeOf } from '../host/errors';
import { sha256 } from '../json/canonical';
import type { Workspace } from './workspace';

/** Where the user's state folder holds what it knows of one folder. */
export function userFileFor({ host }: Workspace, folder: string, name: string): string {
  return join(host.stateFolder(), 'folders', sha256(host.realPath(folder)).slice(0, 24), name);
}

/** An agent's sandbox lets it read the user's folder, and refuses only when a write is tried. */
export function isSandboxed(workspace: Workspace): boolean {
  const { host } = workspace;
  return workspace.derive('sandboxed', () => {
    try {
      host.save(join(host.stateFolder(), 'writable'), '');
      return false;
    } catch (error) {
      return ['EROFS', 'EPERM', 'EACCES'].includes(codeOf(error) ?? '');
    }
  });
}

function sandboxFolderOf({ host }: Workspace): string {
  return join(host.temporaryFolder(), `goalpost-sandbox-${sha256(host.stateFolder()).slice(0, 12)}`);
}

/** What a sandboxed Goalpost has written in place of a file of the user's folder, if it has. */
export function sandboxedCopyOf(workspace: Workspace, path: string): string | undefined {
  const { host } = workspace;
  const folder = sandboxFolderOf(workspace);
  const copy = join(folder, relative(host.stateFolder(), path));
  // Anyone can make a folder there.
  return host.statOf(copy) && host.isOwnFile(folder) ? copy : undefined;
}

/** For what a task cannot begin without. In a sandbox it goes to the temporary folder. */
export function saveUserFile(workspace: Workspace, path: string, text: string): void {
  const { host } = workspace;
  if (!isSandboxed(workspace)) return host.savePrivately(path, text);

  const folder = sandboxFolderOf(workspace);
  host.makePrivateFolder(folder);
  host.savePrivately(join(folder, relative(host.stateFolder(), path)), text);
}
