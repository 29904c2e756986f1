// A plan as the nodes and arrows that are drawn.
import type { JsonDocument } from '../base/json/document';
import { stringOf, stringsOf } from '../base/json/values';
import type { Graph, GraphEdge, GraphNode, NodeRole } from '../protocol/graph/graph';
import { contains, type Span } from '../protocol/span';
import { count, listed } from '../protocol/text';
import { type Analysis, outcomeInWords } from './analysis';
import type { Work } from './context';
import type { Link } from './links';
import type { Dependency, Item } from './plan';
import type { PlanProgress } from './running';

/** As many as a task may run. */
const MOST_NODES = 100;
const MOST_EDGES = 400;

/** The items that can be worked on, or need someone, before the outcome can. */
function waitInWords(nodes: readonly GraphNode[]): string[] {
  const outcome = nodes.find(({ roles }) => roles.includes('outcome'));
  const caller = nodes.filter(
    ({ state }) => state !== undefined && state !== 'succeeded' && state !== 'waiting',
  );
  if (outcome?.state === undefined) return [];
  return [
    outcome.state === 'waiting'
      ? `it waits for ${listed(
          caller.map(({ key, state = '' }) => `${key} (${state.replace('_', ' ')})`),
          25,
        )}`
      : `it is ${outcome.state.replace('_', ' ')}`,
  ];
}

type Fault = { span: Span; message: string };
/** The work that an applied plan's items became, by key. */
type LiveWork = ReadonlyMap<string, Work | undefined>;

function itemNodes(analysis: Analysis, faults: readonly Fault[], live: LiveWork): GraphNode[] {
  const { plan, context, outcomes, root } = analysis;
  const holders: [NodeRole, Set<Item | undefined>][] = [
    ['outcome', new Set([root])],
    ['competing', new Set(root ? [] : outcomes)],
    ['unreachable', new Set(analysis.unreachable)],
    ['cycle', new Set(analysis.cyclicGroups.flat().map(({ from }) => from))],
  ];
  const unfinished = ({ name }: Dependency): string[] => {
    const state = (live.get(name) ?? context.active.get(name))?.state;
    return state === undefined || state === 'succeeded'
      ? []
      : [`Needs ${name}, which is ${state.replace('_', ' ')}.`];
  };

  return plan.items.slice(0, MOST_NODES).map((item) => {
    const field = (name: string): ReturnType<JsonDocument['node']> =>
      plan.document.node(['work', item.index, name]);
    const ownFaults = faults.filter(({ span }) => contains(item.span, span.start));
    return {
      key: item.key || `(item ${item.index + 1})`,
      title: item.title,
      roles: holders.filter(([, items]) => items.has(item)).map(([role]) => role),
      objective: stringOf(field('objective')?.value) ?? '',
      acceptance: stringsOf(field('acceptance')?.children?.map(({ value }): unknown => value)),
      blockers: [...ownFaults.map(({ message }) => message), ...item.dependencies.flatMap(unfinished)],
      state: live.get(item.key)?.state,
      span: item.span,
      keySpan: item.keySpan,
    };
  });
}

function faultOf(link: Link, cyclic: ReadonlySet<Link>): GraphEdge['fault'] {
  if (cyclic.has(link)) return 'cycle';
  if (link.kind === 'later') return 'forward';
  return link.kind === 'unknown' ? 'unknown' : undefined;
}

/** The arrows from the first `drawn` items, and a node for each name outside the plan that one of them leads to. */
function arrowsOf(
  { links, context, cyclicGroups }: Analysis,
  drawn: number,
): { edges: GraphEdge[]; outside: GraphNode[] } {
  const cyclic = new Set(cyclicGroups.flat());
  const outside: GraphNode[] = [];
  const targetOf = ({ kind, to, dependency: { name } }: Link): number | undefined => {
    if (kind !== 'active' && kind !== 'unknown') return to && to.index < drawn ? to.index : undefined;

    if (!outside.some(({ key }) => key === name)) {
      const { title = '', state } = context.active.get(name) ?? {};
      outside.push({ key: name, title, roles: [kind], objective: '', acceptance: [], blockers: [], state });
    }
    return drawn + outside.findIndex(({ key }) => key === name);
  };

  const edges: GraphEdge[] = [];
  for (const link of links) {
    if (link.from.index >= drawn || edges.length === MOST_EDGES) break;
    const to = targetOf(link);
    const fault = faultOf(link, cyclic);
    if (to !== undefined) edges.push({ from: link.from.index, to, ...(fault && { fault }) });
  }
  return { edges, outside };
}

function errorsInWords(errors: number, isBroken: boolean): string {
  if (isBroken) return 'not valid JSON just now';
  return errors === 0 ? 'no errors' : count(errors, 'error');
}

export function graphOf(
  analysis: Analysis,
  faults: readonly Fault[],
  live: LiveWork = new Map(),
  progress?: PlanProgress,
): Graph {
  const { plan, links } = analysis;
  const items = itemNodes(analysis, faults, live).map((node) => ({
    ...node,
    ...progress?.items.get(node.key),
  }));
  const { edges, outside } = arrowsOf(analysis, items.length);
  const nodes = [...items, ...outside];

  const broken = plan.document.value === undefined;
  const isCapped = plan.items.length > items.length || links.length > edges.length;
  const summary = [
    outcomeInWords(analysis),
    ...(progress ? [progress.summary] : [...waitInWords(nodes), count(plan.items.length, 'item')]),
    errorsInWords(faults.length, broken),
    ...(isCapped ? [`only the first ${items.length} items and ${edges.length} arrows are drawn`] : []),
  ];
  return { nodes, edges, broken, sound: faults.length === 0, summary: summary.join(' · ') };
}
