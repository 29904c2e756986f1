// The files of a goal's folder, each with what it takes to judge it.
import { basename, dirname, isAbsolute } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import { recordNamed, type Kind } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { unsavedIn } from '../base/write/commit';
import { refuseErrors } from '../core/diagnose';
import type { FileContext } from '../core/file';
import { declareRule, type DeclareRule } from '../core/rule';
import { Refusal } from '../protocol/refusal';
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalState } from './goal-state';
import { kindOf } from './kind';
import { goalSchema, type GoalSchema } from './own-schemas';
import { readReceipt, type Receipt } from './proof/receipt';
import { refuseTwoDrafts, refuseUnfinishedMerge, requireCurrent, requireGoal } from './require';
import { topicAt } from './topics';

interface InTopic<K extends Kind> extends FileContext<K> {
  topic: GoalFolder | undefined;
}

export interface GoalFile<K extends 'goal' | 'snapshot' = 'goal'> extends InTopic<K> {
  goal: Goal | undefined;
  schema: GoalSchema;
}

export type SnapshotFile = GoalFile<'snapshot'> & { named: string };
export type ReceiptFile = InTopic<'receipt'> & { receipt: Receipt };
export type TopicFile =
  GoalFile | SnapshotFile | ReceiptFile | (InTopic<'members'> & { named: string }) | InTopic<'finding'>;

export const goalRule: DeclareRule<TopicFile> = declareRule;

export function goalFileOf(workspace: Workspace, key: string, document: JsonDocument): GoalFile {
  const folder = isAbsolute(key) ? dirname(key) : undefined;
  const topic =
    folder !== undefined && basename(key) === 'goal.json' ? topicAt(workspace, folder) : undefined;
  const schema = goalSchema(workspace, document.value, folder);
  return { kind: 'goal', workspace, key, document, topic, goal: readGoal(document), schema };
}

export function recordFileOf(file: FileContext, kind: 'snapshot' | 'members' | 'receipt'): TopicFile {
  const { workspace, key, document } = file;
  const topic = topicAt(workspace, dirname(dirname(key)));
  const named = recordNamed(basename(key))?.version ?? '';
  if (kind === 'members') return { ...file, kind, topic, named };

  const record = { ...file, topic, frozen: 'This record never changes.' };
  if (kind === 'receipt') return { ...record, kind, receipt: readReceipt(document, key) };

  const schema = goalSchema(workspace, document.value, topic.folder);
  return { ...record, kind, named, goal: readGoal(document), schema };
}

/** goal.json, where it is the current version and valid. */
export function requireMinted(goalFolder: GoalFolder): Goal {
  refuseTwoDrafts(goalFolder);
  const goal = requireGoal(goalFolder);
  refuseUnfinishedMerge(goalFolder, goal);
  if (!['current', 'restamped'].includes(goalState(goalFolder.lineage, goal))) {
    throw new Refusal(
      `goal.json has an edit of ${requireCurrent(goalFolder)} that is ${kindOf(goalFolder, goal).words.unminted}. Reshape or restore it first.`,
    );
  }
  if (goalFolder.saved?.id !== goal.id) throw unsavedIn('goal.json', goalFolder.paths.goal);
  refuseErrors(
    goalFileOf(goalFolder.workspace, goalFolder.paths.goal, goal.document),
    'goal.json is not a valid goal',
  );
  return goalFolder.saved;
}
