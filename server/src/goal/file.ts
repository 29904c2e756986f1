// The files of a goal's folder, each with what it takes to judge it.
import { basename, dirname, isAbsolute } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import { recordNamed, type Kind } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import type { FileContext } from '../core/file';
import { declareRule, type DeclareRule } from '../core/rule';
import { readGoal, type Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import { goalSchema, type GoalSchema } from './own-schemas';
import { readReceipt, type Receipt } from './proof/receipt';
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
