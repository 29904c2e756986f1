import { sha256 } from '../json/canonical';
import { arrayOf, objectOf, stringsOf, type JsonObject } from '../json/values';

export const PLAN_ID = /^plan-\d{4}-[0-9a-f]{8}$/;

function trimmed(value: unknown): string {
  return String(value).trim();
}

function described({ title, objective, acceptance }: JsonObject): JsonObject {
  return {
    title: trimmed(title),
    objective: trimmed(objective),
    acceptance: stringsOf(acceptance).map(trimmed),
  };
}

/** What a governor would keep of a plan that it accepts. */
export function storedForm(plan: JsonObject, id: string, root: string, proposedAt: string): JsonObject {
  const milestone = objectOf(plan.milestone);
  return {
    schema_version: 1,
    plan_id: id,
    decision: plan.decision,
    rationale: trimmed(plan.rationale),
    root,
    work: arrayOf(plan.work)
      .map(objectOf)
      .map((item) => ({
        key: item.key,
        ...described(item),
        dependencies: [...new Set(stringsOf(item.dependencies).map(trimmed))],
        template: item.template,
      })),
    ...(plan.milestone === undefined
      ? {}
      : { milestone: { sequence: milestone.sequence, ...described(milestone) } }),
    proposed_at: proposedAt,
  };
}

export function reviewDigest({
  schema_version,
  plan_id,
  decision,
  rationale,
  root,
  work,
  milestone,
}: JsonObject): string {
  return sha256(JSON.stringify({ schema_version, plan_id, decision, rationale, root, work, milestone }));
}
