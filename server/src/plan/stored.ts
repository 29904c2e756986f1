// The form in which Harnery stores a plan, its review digest, and the faults that it cannot read past.
import { sha256 } from '../base/json/canonical';
import { arrayOf, objectOf, stringsOf, type JsonObject } from '../base/json/values';

function trimText(value: unknown): string {
  return String(value).trim();
}

function describedFields({ title, objective, acceptance }: JsonObject): JsonObject {
  return {
    title: trimText(title),
    objective: trimText(objective),
    acceptance: stringsOf(acceptance).map(trimText),
  };
}

/** What a governor would keep of a plan that it accepts. */
export function storedForm(plan: JsonObject, id: string, root: string, proposedAt: string): JsonObject {
  const milestone = objectOf(plan.milestone);
  return {
    schema_version: 1,
    plan_id: id,
    decision: plan.decision,
    rationale: trimText(plan.rationale),
    root,
    work: arrayOf(plan.work)
      .map(objectOf)
      .map((item) => ({
        key: item.key,
        ...describedFields(item),
        dependencies: [...new Set(stringsOf(item.dependencies).map(trimText))],
        template: item.template,
      })),
    ...(plan.milestone === undefined
      ? {}
      : { milestone: { sequence: milestone.sequence, ...describedFields(milestone) } }),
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

export const MOST_STORED_BYTES = 256 * 1024;

export function isValidTime(value: unknown): boolean {
  return typeof value === 'string' && value.length <= 40 && !Number.isNaN(Date.parse(value));
}

/** What in a stored proposal makes Harnery give up on the whole governor. */
export function fatalFaultIn(proposal: JsonObject, id: string): string | undefined {
  const {
    schema_version: schema,
    plan_id: named,
    proposed_at: time,
    root,
    decision,
    work,
    milestone,
    rationale,
  } = proposal;
  const { sequence = 1, acceptance } = objectOf(milestone);
  const texts = [
    rationale,
    ...[...arrayOf(work), milestone ?? []]
      .flat()
      .map(objectOf)
      .flatMap(({ title, objective }) => [title, objective]),
    ...arrayOf(acceptance),
  ];
  const faults: [boolean, string][] = [
    [schema !== 1, 'has a schema_version other than 1'],
    [named !== id, "has a plan_id other than its folder's"],
    [!isValidTime(time), 'has no valid proposed_at'],
    [typeof root !== 'string' || root.length > 32, 'has no root, or one over 32 characters'],
    [
      decision !== 'apply' && (root !== '' || arrayOf(work).length > 0 || milestone !== undefined),
      'has a root, work or a milestone without deciding "apply"',
    ],
    [
      !Number.isInteger(sequence) || Number(sequence) < 1 || Number(sequence) > 20,
      'has a milestone sequence outside 1 to 20',
    ],
    [
      texts.some((text) => typeof text !== 'string' || text === ''),
      'has an empty title, objective, rationale or criterion',
    ],
  ];
  return faults.find(([holds]) => holds)?.[1];
}
