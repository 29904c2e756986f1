// What a plan is judged against: a policy's templates and limits, and a governor's active work.
import { numberOf, objectOf } from '../base/json/values';
import { MOST_ITEMS } from './plan';

export interface Work {
  title: string;
  state: string;
  /** What Harnery would do with it next, in its own words. */
  action: string;
  /** Why it is blocked. */
  reason?: string;
  /** The approval that it waits for. */
  approval?: string;
  /** Its workflow names a specialist, and `harn work retry` would run it without the team. */
  retryLacksTeam?: boolean;
  path: string;
}

/** Nothing that depends on it can start until a person reopens it. */
export function isDeadEnd({ state, action }: Work): boolean {
  return state === 'cancelled' || (state === 'blocked' && action === 'none');
}

export interface Policy {
  /** Whether each template is root-capable. */
  templates: ReadonlyMap<string, boolean>;
  perPlan: number;
  total: number;
}

/** What a plan is judged against. Whatever is undefined is unknown, and goes unchecked. */
export interface PlanContext {
  /** Where it came from, for the lens. */
  source: string;
  /** The file that the policy is in. */
  path?: string;
  /** Why the context that should apply cannot be read. */
  damage?: string;
  /** A governor applies, but which work is active cannot be read. */
  activeUnknown?: boolean;
  policy?: Policy;
  active: ReadonlyMap<string, Work | undefined>;
  governor?: {
    itemsUsed: number;
    maxMilestones: number | null;
    milestonesCompleted: number;
    trigger: string;
  };
}

export const NO_CONTEXT: PlanContext = {
  source: 'no context: templates and mission unchecked',
  active: new Map(),
};

/** From replanning.json, or from its frozen copy in a governor's intent. */
export function policyOf(value: unknown): Policy {
  const policy = objectOf(value);
  return {
    templates: new Map(
      Object.entries(objectOf(policy.templates)).map(([id, template]) => [
        id,
        objectOf(template).root === true,
      ]),
    ),
    perPlan: numberOf(policy.max_work_items_per_plan) ?? 8,
    total: numberOf(policy.max_total_work_items) ?? 25,
  };
}

/** How many items a plan may have. */
export function roomIn({ policy, governor }: PlanContext): number {
  return policy
    ? Math.min(MOST_ITEMS, policy.perPlan, policy.total - (governor?.itemsUsed ?? 0))
    : MOST_ITEMS;
}

export function templatesWhere({ policy }: PlanContext, rootCapable: boolean): string[] {
  return [...(policy?.templates ?? [])].filter(([, root]) => root === rootCapable).map(([id]) => id);
}

/** True where the templates are unknown. */
export function mayBeRoot({ policy }: PlanContext, template: string | undefined): boolean {
  return !policy || policy.templates.get(template ?? '') === true;
}
