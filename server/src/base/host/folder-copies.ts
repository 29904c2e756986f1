// Keeps one folder a copy of another.
import { cpSync, existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { move, removeTree } from './writes';

function filesBelow(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => lstatSync(join(folder, name)).isFile());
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

/** Whatever is there already stays. */
export function copyMissing(source: string, copy: string): void {
  cpSync(source, copy, { recursive: true, force: false });
}
