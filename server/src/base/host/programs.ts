// Finds a program of ours on the path. The working folder is never searched, nor a project's own node_modules,
// so a project cannot put a git or a bash of its own in the real one's place.
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { statOf } from './disk';

const ENDINGS = process.platform === 'win32' ? ['.exe', '.com', '.cmd', '.bat'] : [''];

function isProgram(path: string): boolean {
  const stat = statOf(path);
  return (
    stat !== undefined && !stat.isDirectory() && (process.platform === 'win32' || (stat.mode & 0o111) !== 0)
  );
}

export function findInFolders(name: string, folders: readonly string[]): string | undefined {
  const names = ENDINGS.some((ending) => name.toLowerCase().endsWith(ending))
    ? [name]
    : ENDINGS.map((ending) => name + ending);
  return folders
    .filter((folder) => isAbsolute(folder))
    .flatMap((folder) => names.map((each) => join(folder, each)))
    .find(isProgram);
}

export function findProgram(name: string): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return findInFolders(
    name,
    folders.filter((folder) => !/node_modules[\\/]\.bin[\\/]?$/.test(folder)),
  );
}

/** On Windows that is Git's own, which is not on the path. A `bash` that is there may be WSL's, which sees other files. */
export function findBash(): string | undefined {
  if (process.platform !== 'win32') return findProgram('bash');

  const git = findProgram('git');
  const roots = git === undefined ? [] : [dirname(dirname(git)), dirname(dirname(dirname(git)))];
  return findInFolders(
    'bash',
    roots.flatMap((root) => [join(root, 'bin'), join(root, 'usr', 'bin')]),
  );
}
