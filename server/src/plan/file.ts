// A plan's file, with its analysis and its standing in Harnery.
import { dirname, isAbsolute } from 'node:path';
import type { JsonDocument } from '../base/json/document';
import { objectOf } from '../base/json/values';
import { asDocument } from '../base/store/files';
import type { Workspace } from '../base/store/workspace';
import type { FileContext } from '../core/file';
import { declareRule, type DeclareRule } from '../core/rule';
import { analyse, type Analysis } from './analysis';
import { NO_CONTEXT, type Work } from './context';
import { unlessDamaged } from './harnery/governor';
import { owningPlanOf, planContext } from './harnery/plan-context';
import { workOf } from './harnery/work-state';
import { type Item, readPlan } from './plan';
import { reviewDigest } from './stored';

export interface PlanFile extends FileContext<'plan'> {
  analysis: Analysis;
  status: string | undefined;
  /** Its digest is the one that was reviewed. */
  reviewed: boolean;
  /** A task is about to run it. */
  isForTask?: boolean;
}

export const planRule: DeclareRule<PlanFile | FileContext<'policy' | 'mission' | 'team'>> = declareRule;

function reasonPlanIsFrozen(isApplied: boolean, reviewed: boolean): string | undefined {
  if (isApplied) return 'This plan has been applied. It is history, and is not changed.';
  return reviewed ? 'This plan has been reviewed, and any change would break its digest.' : undefined;
}

export function planFileOf(workspace: Workspace, key: string, document: JsonDocument): PlanFile {
  const home = owningPlanOf(workspace, key);
  const analysis = analyse(readPlan(document, home !== undefined), planContext(workspace, key));
  const status = home && unlessDamaged(() => home.governor.status(home.planId).status);
  const review = home && workspace.files.read(home.governor.planFile(home.planId, 'review.json'), asDocument);
  const reviewed =
    review !== undefined &&
    objectOf(review.value).candidate_sha256 === reviewDigest(objectOf(document.value));
  const isApplied = ['applied', 'completed', 'reopened'].includes(status ?? '');
  const frozen = reasonPlanIsFrozen(isApplied, reviewed);
  return { kind: 'plan', workspace, key, document, analysis, status, reviewed, isApplied, frozen };
}

/** The work that an item became, once its plan was applied. */
export function appliedWork({ workspace, key }: PlanFile, item: Item): Work | undefined {
  const home = owningPlanOf(workspace, key);
  return home && unlessDamaged(() => workOf(home.governor, `${home.planId}-${item.key}`));
}

/** Whoever has no Harnery is told nothing of its governors and templates. */
export function isNearHarnery({ workspace, key, analysis }: PlanFile): boolean {
  if (analysis.context.source !== NO_CONTEXT.source) return true;
  const folders = [...(isAbsolute(key) ? [dirname(key)] : []), ...workspace.choices.roots];
  return folders.some((folder) => workspace.files.nearest(folder, '.harnery') !== undefined);
}
