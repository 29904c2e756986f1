// Each repair takes a plan and returns its fixed text. None drops work, a dependency or template
// authority unless its name says so.
import type { JsonDocument } from '../base/json/document';
import { append, remove, removeChildren, reorder, revise } from '../base/json/edits';
import { unusedName } from '../base/json/suggest';
import { analyse, type Analysis } from './analysis';
import { roomIn, templatesWhere } from './context';
import { postOrder, reach } from './digraph';
import { LIMITS, readPlan, type Item } from './plan';

export function reanalyse({ plan, context }: Analysis, document: JsonDocument): Analysis {
  return analyse(readPlan(document, plan.stored), context);
}

/** Moves each prerequisite to just before the first item that needs it. */
export function reorderItems({ plan, needs }: Analysis): JsonDocument {
  const order = postOrder(needs.map((targets) => targets.toSorted((a, b) => a - b)));
  return revise(plan.document, (current) => reorder(current, ['work'], order));
}

export function withoutDependencies(
  document: JsonDocument,
  item: Item,
  names: readonly string[],
): JsonDocument {
  const isRemoved = new Set(
    item.dependencies.filter(({ name }) => names.includes(name)).map(({ position }) => position),
  );
  return revise(document, (current) =>
    removeChildren(current.node(['work', item.index, 'dependencies']), (_, position) =>
      isRemoved.has(position),
    ),
  );
}

export function canAttach(outcome: Item, others: readonly Item[]): boolean {
  return outcome.dependencies.length + others.length <= LIMITS.criteria;
}

/** Makes an outcome depend on other items, moving it after them if it must. */
export function attachToOutcome(analysis: Analysis, outcome: Item, others: readonly Item[]): JsonDocument {
  const document = revise(analysis.plan.document, (current) =>
    append(
      current,
      ['work', outcome.index, 'dependencies'],
      others.map(({ key }) => key),
    ),
  );
  return others.every(({ index }) => index < outcome.index)
    ? document
    : reorderItems(reanalyse(analysis, document));
}

export function canJoin({ plan, context, outcomes }: Analysis): boolean {
  return plan.items.length < roomIn(context) && outcomes.length <= LIMITS.criteria;
}

/** Adds a final outcome that depends on each present one. */
export function addJoiningOutcome({ plan, context, outcomes, likeliest }: Analysis): JsonDocument {
  const capable = templatesWhere(context, true);
  const item = {
    key: unusedName(
      'finish',
      (name) =>
        context.active.has(name) ||
        plan.items.some(
          ({ key, dependencies }) => key === name || dependencies.some((other) => other.name === name),
        ),
    ),
    title: 'Bring the results together',
    objective: `Combine the results of ${outcomes.map(({ key }) => key).join(', ')} into one outcome.`,
    acceptance: outcomes.map(({ key }) => `The result of ${key} is part of the outcome`),
    dependencies: outcomes.map(({ key }) => key),
    template:
      capable.find((template) => template === likeliest?.template) ?? capable[0] ?? likeliest?.template,
  };
  return revise(plan.document, (current) => append(current, ['work'], [item]));
}

/** Removes an item, and its key from the items that depend on it. */
export function withoutItem({ plan }: Analysis, item: Item): JsonDocument {
  const detached = plan.items.reduce(
    (document, other) => withoutDependencies(document, other, [item.key]),
    plan.document,
  );
  return revise(detached, (current) => remove(current, ['work', item.index]));
}

/** The keys that an item's other dependencies already lead to, each with the dependency that does. */
export function impliedFor({ plan, needs }: Analysis, item: Item): Map<string, string> {
  const direct = needs[item.index] ?? [];
  const implied = new Map<string, string>();
  for (const through of direct) {
    for (const target of reach(needs, through).slice(1)) {
      if (direct.includes(target)) implied.set(plan.items[target]?.key ?? '', plan.items[through]?.key ?? '');
    }
  }
  return implied;
}
