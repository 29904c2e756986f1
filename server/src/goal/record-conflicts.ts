// Resolves what a git merge leaves in conflict among a topic's records.
import { join } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import { hasConflict } from '../base/json/faults';
import { objectOf, prettyJson, stringsOf } from '../base/json/values';
import { askGit, readBlobs } from '../base/store/repository';
import { Refusal } from '../protocol/refusal';
import { commitsBeingMerged } from './git-merge';
import type { GoalFolder } from './goal-folder';
import { joinLogs } from './log';

export interface Sides {
  base: JsonDocument | undefined;
  ours: JsonDocument | undefined;
  theirs: JsonDocument | undefined;
}

/** The base, ours and theirs, of the merge, rebase or cherry-pick that git has stopped in. */
export async function commitsOf({ workspace, folder }: GoalFolder): Promise<string[]> {
  await askGit(workspace, folder, ['rev-parse', '--git-dir']);
  const commits = await commitsBeingMerged(workspace, folder);
  if (commits) return commits;

  throw new Refusal('Nothing to merge: git is not in the middle of a merge, rebase or cherry-pick here.');
}

function excludedIn(membersFile: JsonDocument | undefined): Set<string> {
  return new Set(stringsOf(objectOf(membersFile?.value).excluded));
}

/** An exclusion that either branch added is kept. One that either branch lifted is dropped. */
function mergeExclusions({ base, ours, theirs }: Sides): string[] {
  const inBase = excludedIn(base);
  const inOurs = excludedIn(ours);
  const inTheirs = excludedIn(theirs);

  const wasLifted = (id: string): boolean => inBase.has(id) && !(inOurs.has(id) && inTheirs.has(id));
  return [...new Set([...inOurs, ...inTheirs])].filter((id) => !wasLifted(id));
}

/** A record without its conflict. The log keeps both sides' lines; of the others ours stands, with both sides' exclusions. */
export function resolveRecordConflict(path: string, now: JsonDocument, sides: Sides): string {
  const { ours, theirs } = sides;
  if (path.endsWith('.jsonl')) {
    const withoutBase = now.text.replace(/^\|{7}[^]*?^(?====)/gm, '');
    return joinLogs([ours?.text ?? '', theirs?.text ?? '', withoutBase]);
  }
  if (!ours) return now.source;
  if (!path.endsWith('.members.json') || !theirs) return ours.source;
  return prettyJson({ ...objectOf(ours.value), excluded: mergeExclusions(sides) });
}

export async function readSides(
  { workspace, folder, paths }: GoalFolder,
  commits: readonly string[],
  path: string,
): Promise<Sides> {
  const names = commits.map((commit) => `${commit}:./${paths.shown(path)}`);
  const documents = await readBlobs(workspace.host, folder, names);
  const [base, ours, theirs] = documents.map((side) => (side.text === '' ? undefined : side));
  return { base, ours, theirs };
}

/** The log, and each other record that has a conflict, as they are on disk. */
export function recordsToResolve({ workspace, paths }: GoalFolder): Map<string, JsonDocument> {
  const records = new Map<string, JsonDocument>();
  for (const path of [
    ...workspace.files.list(paths.goals).map((name) => join(paths.goals, name)),
    paths.index,
  ]) {
    const document = workspace.readFromDisk(path);
    if (document && (path === paths.log || hasConflict(document.text))) records.set(path, document);
  }
  return records;
}
