// A recognised file, with all that the rules and features need to know about it.
import { basename, dirname, isAbsolute } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import { objectOf } from '../base/json/values';
import { asDocument } from '../base/store/files';
import { recordNamed, type Kind } from '../base/store/layout';
import { isWithin } from '../base/store/paths';
import type { Workspace } from '../base/store/workspace';
import { readGoal, type Goal } from '../goal/goal';
import { goalSchema, type GoalSchema } from '../goal/own-schemas';
import { readReceipt, type Receipt } from '../goal/proof/receipt';
import { topicAround, topicAt } from '../goal/topics';
import type { HarnessConfig } from '../kinds/research/config';
import { readFinding, type Finding } from '../kinds/research/finding';
import { configAbove, type Topic } from '../kinds/research/topic';
import { analyse, type Analysis } from '../plan/analysis';
import type { Work } from '../plan/context';
import { unlessDamaged } from '../plan/harnery/governor';
import { owningPlanOf, planContext } from '../plan/harnery/plan-context';
import { workOf } from '../plan/harnery/work-state';
import { planId, readPlan, type Item } from '../plan/plan';
import { reviewDigest } from '../plan/stored';

interface Common {
  workspace: Workspace;
  /** The path, or the URI of a document that has none. */
  key: string;
  document: JsonDocument;
  /** The topic that the file is a part of. A goal under another name is a part of none. */
  topic: Topic | undefined;
  /** Set for a document in an editor; `sharedWithJson` where that editor's JSON service reports its syntax. */
  editor?: { sharedWithJson: boolean } | undefined;
}

interface GoalParts {
  goal: Goal | undefined;
  schema: GoalSchema;
  config: HarnessConfig | undefined;
}

/** A recognised file with what it takes to judge it. Rules and features see files only as these. */
export type RuleContext = Common &
  (
    | ({ kind: 'goal' } & GoalParts)
    | ({ kind: 'snapshot'; named: string } & GoalParts)
    | { kind: 'members'; named: string }
    | { kind: 'finding'; finding: Finding | undefined; place: 'findings' | 'set aside' | 'astray' | 'alone' }
    | {
        kind: 'plan';
        analysis: Analysis;
        status: string | undefined;
        /** Its digest is the one that was reviewed. */ reviewed: boolean;
      }
    | { kind: 'mission' }
    | { kind: 'team' }
    | { kind: 'receipt'; receipt: Receipt }
    | { kind: 'config' }
    | { kind: 'policy' }
    | { kind: 'settings' }
  );

export type RuleContextOf<K extends Kind> = Extract<RuleContext, { kind: K }>;

function placeOf(key: string, topic: Topic | undefined): RuleContextOf<'finding'>['place'] {
  if (!topic) return 'alone';
  if (dirname(key) === topic.paths.findings) return 'findings';
  if (topic.setAsideFolders.some(({ index }) => index.folder === dirname(key))) return 'set aside';
  return dirname(key) === topic.folder || isWithin(key, topic.paths.findings) ? 'astray' : 'alone';
}

export function planRuleContext(
  workspace: Workspace,
  key: string,
  document: JsonDocument,
): RuleContextOf<'plan'> {
  const home = owningPlanOf(workspace, key);
  const analysis = analyse(readPlan(document, home !== undefined), planContext(workspace, key));
  const status = home && unlessDamaged(() => home.governor.status(home.planId).status);
  const review = home && workspace.files.read(home.governor.planFile(home.planId, 'review.json'), asDocument);
  const reviewed =
    review !== undefined &&
    objectOf(review.value).candidate_sha256 === reviewDigest(objectOf(document.value));
  return { kind: 'plan', workspace, key, document, topic: undefined, analysis, status, reviewed };
}

function goalParts(
  workspace: Workspace,
  document: JsonDocument,
  folder: string | undefined,
  topic: Topic | undefined,
): GoalParts {
  const config = topic?.config ?? (folder === undefined ? undefined : configAbove(workspace, folder));
  return { goal: readGoal(document), schema: goalSchema(workspace, document.value, folder), config };
}

export function ruleContextOf(
  workspace: Workspace,
  key: string,
  document: JsonDocument,
  kind: Kind,
): RuleContext {
  const common = { workspace, key, document };
  const folder = isAbsolute(key) ? dirname(key) : undefined;
  switch (kind) {
    case 'goal': {
      const topic =
        folder !== undefined && basename(key) === 'goal.json' ? topicAt(workspace, folder) : undefined;
      return { ...common, kind, topic, ...goalParts(workspace, document, folder, topic) };
    }
    case 'snapshot':
    case 'members': {
      const topic = topicAt(workspace, dirname(dirname(key)));
      const record = { ...common, topic, named: recordNamed(basename(key))?.version ?? '' };
      return kind === 'members'
        ? { ...record, kind }
        : { ...record, kind, ...goalParts(workspace, document, topic.folder, topic) };
    }
    case 'finding': {
      const topic = topicAround(workspace, key);
      return {
        ...common,
        kind,
        topic,
        finding: readFinding(document.value, basename(key)),
        place: placeOf(key, topic),
      };
    }
    case 'receipt':
      return {
        ...common,
        kind,
        topic: topicAt(workspace, dirname(dirname(key))),
        receipt: readReceipt(document, key),
      };
    case 'plan':
      return planRuleContext(workspace, key, document);
    default:
      return { ...common, kind, topic: undefined };
  }
}

export function idOf(context: RuleContext): string | undefined {
  if (context.kind === 'plan') return planId(context.document);
  return 'goal' in context ? context.goal?.id : undefined;
}

/** Editing a snapshot would change its id, and an applied plan has already happened. */
export function isHistory(context: RuleContext): boolean {
  return (
    context.kind === 'snapshot' ||
    context.kind === 'receipt' ||
    (context.kind === 'plan' && ['applied', 'completed', 'reopened'].includes(context.status ?? ''))
  );
}

/** Why no edit may be offered for a file. */
export function frozenBecause(context: RuleContext): string | undefined {
  if (isHistory(context)) {
    return context.kind === 'plan'
      ? 'This plan has been applied. It is history, and is not changed.'
      : 'This record never changes.';
  }
  return context.kind === 'plan' && context.reviewed
    ? 'This plan has been reviewed, and any change would break its digest.'
    : undefined;
}

/** The work that an item became, once its plan was applied. */
export function appliedWork({ workspace, key }: RuleContextOf<'plan'>, item: Item): Work | undefined {
  const home = owningPlanOf(workspace, key);
  return home && unlessDamaged(() => workOf(home.governor, `${home.planId}-${item.key}`));
}
