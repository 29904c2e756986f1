// Joins two changes to one file, as git would.
import { join } from 'node:path';
import type { Host } from '../base/host/host';
import { Refusal } from '../protocol/refusal';
import { LINK, SUBMODULE } from './code-listing';
import type { Contents } from './contents';
import { isText, modeIn } from './pinned';

/** A file's entries. Undefined where a version has no such file. */
export type Sides = Record<'base' | 'ours' | 'theirs', string | undefined>;

export interface Merged {
  /** Where the two clash, it has theirs. */
  entry: string | undefined;
  isClean: boolean;
}

/** Longer than any marker that the file itself may hold. */
const MARKER_SIZE = 41;
const CONFLICT = /^<{41}.*\r?\n([^]*?)^\|{41}.*\r?\n([^]*?)^={41}\r?\n([^]*?)^>{41}.*\r?\n/gm;

/** Git calls it a conflict when one side only adds lines beside what the other changes, as two new tests do. */
function joinNeighbours(base: string, ours: string, theirs: string): string | undefined {
  if (theirs.startsWith(base)) return ours + theirs.slice(base.length);
  if (theirs.endsWith(base)) return theirs.slice(0, -base.length) + ours;
  if (ours.startsWith(base)) return theirs + ours.slice(base.length);
  return ours.endsWith(base) ? ours.slice(0, -base.length) + theirs : undefined;
}

/** With git's conflict markers. */
function mergeTexts(host: Host, texts: readonly Buffer[]): Promise<string> {
  return host.withScratchFolder(async (folder) => {
    const names = ['ours', 'base', 'theirs'];
    for (const [at, name] of names.entries()) host.save(join(folder, name), texts[at]?.toString() ?? '');

    // Its exit code counts the conflicts, and a failure says why.
    const answer = await host.git(folder, [
      'merge-file',
      '--diff3',
      `--marker-size=${MARKER_SIZE}`,
      ...names,
    ]);
    if (answer.failure && answer.message.startsWith('git refused')) throw new Refusal(answer.message);
    return host.readBytes(join(folder, 'ours')).toString();
  });
}

export async function mergeFile(
  contents: Contents,
  path: string,
  { base, ours, theirs }: Sides,
): Promise<Merged> {
  if (ours === base || ours === theirs) return { entry: theirs, isClean: true };
  if (theirs === base) return { entry: ours, isClean: true };

  const clash = { entry: theirs, isClean: false };
  if (!base || !ours || !theirs) return clash;
  if ([base, ours, theirs].some((entry) => [LINK, SUBMODULE].includes(modeIn(entry)))) return clash;
  const texts = await Promise.all([ours, base, theirs].map((entry) => contents.read(path, entry)));
  if (!texts.every(isText)) return clash;

  let isClean = true;
  const marked = await mergeTexts(contents.workspace.host, texts);
  const text = marked.replace(CONFLICT, (_all, ourLines: string, baseLines: string, theirLines: string) => {
    const joined = joinNeighbours(baseLines, ourLines, theirLines);
    isClean &&= joined !== undefined;
    return joined ?? theirLines;
  });
  return { entry: contents.add(Buffer.from(text), theirs), isClean };
}
