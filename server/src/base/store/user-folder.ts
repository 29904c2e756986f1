// Where Goalpost keeps what it knows of a project, outside that project.
import { join } from 'node:path';
import { sha256 } from '../json/canonical';
import type { Workspace } from './workspace';

/** Where the user's state folder holds what it knows of one folder. */
export function userFileFor({ host }: Workspace, folder: string, name: string): string {
  return join(host.stateFolder(), 'folders', sha256(host.realPath(folder)).slice(0, 24), name);
}
