// The goal that git holds for a folder with no records of its own. Committing a goal puts it in use, so what
// was first committed is the version that any other content must follow.
import type { JsonDocument } from '../base/json/document';
import { Layout } from '../base/store/layout';
import { commitThatAdded, readBlobs, workTreeOf } from '../base/store/repository';
import type { Workspace } from '../base/store/workspace';
import { readGoal, type Goal } from './goal';

interface Answer {
  goal: Goal | undefined;
  /** What the answer was sought for. A commit changes neither, but it matters only once goal.json changes. */
  savedText: JsonDocument | undefined;
  reloads: number;
}

/** As git last gave it. This never waits. */
export function committedGoal(workspace: Workspace, folder: string): Goal | undefined {
  return workspace.answers<Answer>('committed').get(folder)?.goal;
}

async function firstCommitted(workspace: Workspace, folder: string): Promise<Goal | undefined> {
  const added = await commitThatAdded(workspace, new Layout(folder).goal);
  if (added === undefined) return undefined;

  // It may have been committed half written.
  const documents = await readBlobs(workspace.host, folder, [`${added}:./goal.json`, 'HEAD:./goal.json']);
  return documents.map(readGoal).find(Boolean);
}

/** Asks git, unless it has answered for this text of goal.json. Returns whether the answer is news. */
export async function lookUpCommittedGoal(
  workspace: Workspace,
  folder: string,
  savedText: JsonDocument | undefined,
): Promise<boolean> {
  const byFolder = workspace.answers<Answer>('committed');
  const last = byFolder.get(folder);
  const { reloads } = workspace;
  if (last?.reloads === reloads && last.savedText === savedText) return false;

  const mayAsk = workspace.trusted && workTreeOf(workspace, folder) !== undefined;
  const goal = mayAsk ? await firstCommitted(workspace, folder) : undefined;
  byFolder.set(folder, { goal, savedText, reloads });
  if (goal?.id === last?.goal?.id) return false;

  workspace.invalidate(folder);
  return true;
}
