// Resolves each dependency of a plan to an item, to active work, or to nothing.
import { closest } from '../base/json/suggest';
import type { PlanContext } from './context';
import { reach, transpose, type Adjacency } from './digraph';
import type { Dependency, Item, Plan } from './plan';

/**
 * `later` includes the item itself. `shadow` names both active work and a key that is not earlier:
 * Harnery lets it pass as active work, and then follows it to the key.
 */
export type LinkKind = 'earlier' | 'later' | 'shadow' | 'active' | 'unknown';

export interface Link {
  from: Item;
  dependency: Dependency;
  kind: LinkKind;
  /** The item it names or, for a slip, was probably meant to name. */
  to: Item | undefined;
  suggestion?: string | undefined;
}

const MOST_SUGGESTIONS = 100;

export function itemsByKey(plan: Plan): Map<string, Item> {
  return new Map(plan.items.toReversed().flatMap((item) => (item.key ? [[item.key, item]] : [])));
}

/** What each dependency names. Repeats within an item collapse. */
export function linksOf(plan: Plan, context: PlanContext): Link[] {
  const byKey = itemsByKey(plan);
  const names = [...byKey.keys(), ...context.active.keys()];
  let suggested = 0;
  let neededBy: Adjacency | undefined;
  /** An item and all that already need it. Depending on one of them would make a cycle. */
  const above = (item: Item): Set<string | undefined> => {
    neededBy ??= transpose(
      plan.items.map(({ dependencies }) => dependencies.flatMap(({ name }) => byKey.get(name)?.index ?? [])),
    );
    return new Set(reach(neededBy, item.index).map((index) => plan.items[index]?.key));
  };
  const suggest = (from: Item, typed: string): string | undefined => {
    const barred = above(from);
    return closest(
      typed,
      names.filter((name) => !barred.has(name)),
    );
  };
  const resolve = (from: Item, dependency: Dependency): Link => {
    const to = byKey.get(dependency.name);
    const active = context.active.has(dependency.name);
    if (to && to.index < from.index) return { from, dependency, to, kind: 'earlier' };
    if (to) return { from, dependency, to, kind: active ? 'shadow' : 'later' };
    if (active) return { from, dependency, to, kind: 'active' };
    const suggestion = suggested++ < MOST_SUGGESTIONS ? suggest(from, dependency.name) : undefined;
    return {
      from,
      dependency,
      kind: 'unknown',
      suggestion,
      to: suggestion === undefined ? undefined : byKey.get(suggestion),
    };
  };
  return plan.items.flatMap((item) => {
    const firsts = new Map(item.dependencies.toReversed().map((dependency) => [dependency.name, dependency]));
    return item.dependencies
      .filter((dependency) => firsts.get(dependency.name) === dependency)
      .map((dependency) => resolve(item, dependency));
  });
}
