// Keeps one folder a copy of another.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { move, removeTree } from './writes';

function filesBelow(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

export function holdsCopyOf(copy: string, source: string): boolean {
  const isSame = (name: string): boolean =>
    existsSync(join(copy, name)) && readFileSync(join(copy, name)).equals(readFileSync(join(source, name)));
  return filesBelow(source).every(isSame);
}

/** The copy is made aside, so that whoever is running the old one is without it only for an instant. */
export function replaceWithCopy(copy: string, source: string): void {
  const aside = `${copy}.new`;
  removeTree(aside);
  cpSync(source, aside, { recursive: true });
  removeTree(copy);
  move(aside, copy);
}
