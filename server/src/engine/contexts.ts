// Gives a recognised file to the subject that knows it.
import type { JsonDocument } from '../base/json/document';
import type { Kind } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import type { FileContext } from '../core/file';
import { declareRule, type DeclareRule } from '../core/rule';
import { goalFileOf, recordFileOf, type TopicFile } from '../goal/file';
import { topicAround } from '../goal/topics';
import { planFileOf, type PlanFile } from '../plan/file';
import { planId } from '../plan/plan';

export type RuleContext =
  TopicFile | PlanFile | FileContext<'config' | 'settings' | 'policy' | 'mission' | 'team'>;

export const anyRule: DeclareRule<RuleContext> = declareRule;

export function ruleContextOf(
  workspace: Workspace,
  key: string,
  document: JsonDocument,
  kind: Kind,
): RuleContext {
  const file = { workspace, key, document };
  switch (kind) {
    case 'goal':
      return goalFileOf(workspace, key, document);
    case 'plan':
      return planFileOf(workspace, key, document);
    case 'finding':
      return { ...file, kind, topic: topicAround(workspace, key) };
    case 'snapshot':
    case 'members':
    case 'receipt':
      return recordFileOf({ ...file, kind }, kind);
    default:
      return { ...file, kind };
  }
}

export function isInTopic(context: RuleContext): context is TopicFile {
  return 'topic' in context;
}

export function idOf(context: RuleContext): string | undefined {
  if (context.kind === 'plan') return planId(context.document);
  return 'goal' in context ? context.goal?.id : undefined;
}
