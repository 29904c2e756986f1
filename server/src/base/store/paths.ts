// Questions about paths that need no disk.
import { dirname, isAbsolute, relative, sep } from 'node:path';

/** The folder and each one above it. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function shownPath(path: string, from: string): string {
  const near = isAbsolute(path) ? relative(from, path) : path;
  return (isAbsolute(near) || near.startsWith('..') ? path : near || '.').replaceAll('\\', '/');
}
