// What a plan's graph amounts to: its cycles, its outcomes, and the one final outcome if there is one.
import { mayBeRoot, type PlanContext } from './context';
import { components, reach, shortestPath, type Adjacency } from './digraph';
import { itemsByKey, linksOf, type Link } from './links';
import { decidesNoWork, type Item, type Plan } from './plan';

export interface Analysis {
  plan: Plan;
  context: PlanContext;
  links: Link[];
  /** For each item, the items that it names. */
  needs: Adjacency;
  /** Each as the links round it, from the one that points down the list. */
  cycles: Link[][];
  /** Every link that lies on some cycle, by the group of items that wait for each other. */
  cyclicGroups: Link[][];
  /** Links to a later item, outside any cycle. */
  forward: Link[];
  /** The items on which none depends. Empty while keys or dependencies are missing or repeated. */
  outcomes: Item[];
  /** The outcome that is root-capable, reaches most and comes latest, in that order of weight. */
  likeliest: Item | undefined;
  unreachable: Item[];
  /** The final outcome, where there is exactly one. */
  root: Item | undefined;
}

const MOST_CYCLES = 100;

export function adjacency(plan: Plan, links: Link[]): number[][] {
  const edges = plan.items.map((): number[] => []);
  for (const { from, to } of links) if (to) edges[from.index]?.push(to.index);
  return edges;
}

function cyclesOf(links: Link[], needs: Adjacency, component: number[]): Link[][] {
  const inside = links.filter(({ from, to }) => to && component[from.index] === component[to.index]);
  const entered = new Set(
    links.flatMap(({ from, to }) =>
      to && component[from.index] !== component[to.index] ? [component[to.index]] : [],
    ),
  );
  const between = new Map(inside.map((link) => [`${link.from.index} ${link.to?.index}`, link]));
  const cycles: Link[][] = [];
  const covered = new Set<Link>();
  // Harnery accepts a loop of shadows so long as something outside it depends on it.
  const closing = [
    ...inside.filter(({ kind }) => kind === 'later'),
    ...inside.filter(({ kind, from }) => kind === 'shadow' && !entered.has(component[from.index])),
  ];
  for (const link of closing) {
    if (!link.to || covered.has(link) || cycles.length === MOST_CYCLES) continue;
    const path = shortestPath(needs, link.to.index, link.from.index);
    const cycle = [
      link,
      ...path.slice(1).flatMap((node, step) => between.get(`${path[step]} ${node}`) ?? []),
    ];
    for (const part of cycle) covered.add(part);
    cycles.push(cycle);
  }
  return cycles;
}

function likeliestOf(outcomes: Item[], edges: Adjacency, context: PlanContext): Item | undefined {
  const capable = outcomes.filter(({ template }) => mayBeRoot(context, template));
  const seen = new Uint8Array(edges.length);
  let best: { item: Item; size: number } | undefined;
  for (const item of capable.length > 0 ? capable : outcomes) {
    const size = reach(edges, item.index, seen.fill(0)).length;
    if (size >= (best?.size ?? 0)) best = { item, size };
  }
  return best?.item;
}

export function analyse(plan: Plan, context: PlanContext): Analysis {
  const links = linksOf(plan, context);
  const named = links.filter(({ kind }) => kind !== 'unknown');
  const needs = adjacency(plan, named);
  const component = components(needs);
  // A slip counts as the link it was meant to be, or one typo would also make a second outcome.
  const intended = adjacency(plan, links);
  const dependedOn = new Set(intended.flat());
  const isWellFormed =
    plan.items.every(({ complete }) => complete) && itemsByKey(plan).size === plan.items.length;
  const outcomes =
    isWellFormed && plan.decision === 'apply' ? plan.items.filter(({ index }) => !dependedOn.has(index)) : [];
  const likeliest = likeliestOf(outcomes, intended, context);
  const reached = new Set(likeliest && reach(intended, likeliest.index));
  const cycles = cyclesOf(named, needs, component);
  const groups = new Set(cycles.map(([first]) => component[first?.from.index ?? -1]));
  const cyclicGroups = [...groups].map((group) =>
    named.filter(({ from, to }) => to && component[from.index] === group && component[to.index] === group),
  );
  return {
    plan,
    context,
    links,
    needs,
    cycles,
    cyclicGroups,
    forward: links.filter(
      ({ kind, from, to }) => kind === 'later' && to && component[from.index] !== component[to.index],
    ),
    outcomes,
    likeliest,
    unreachable: likeliest ? plan.items.filter(({ index }) => !reached.has(index)) : [],
    root: outcomes.length === 1 ? likeliest : undefined,
  };
}

/** The `root` that Harnery would store: a key, empty for a plan without work, or null if there is none. */
export function rootKey({ plan, root }: Analysis): string | null {
  return decidesNoWork(plan) ? '' : (root?.key ?? null);
}

export function outcomeInWords({ plan, root, outcomes }: Analysis): string {
  if (root) return `final outcome: ${root.key}`;
  if (decidesNoWork(plan)) return `${plan.decision}: no work`;
  return outcomes.length > 1 ? `no final outcome: ${outcomes.length} compete` : 'no final outcome';
}
