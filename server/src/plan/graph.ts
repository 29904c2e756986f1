import { stringOf, stringsOf } from '../json/values';
import type { Graph, GraphEdge, GraphNode, NodeRole } from '../protocol/graph';
import { contains, type Span } from '../protocol/span';
import { count, listed } from '../protocol/text';
import { outcomeInWords, type Analysis } from './analysis';
import type { Work } from './context';
import type { Dependency } from './plan';

/** Four times what a plan may have.  */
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

/** `live` has the work that an applied plan's items became, by key. */
export function graphOf(
  analysis: Analysis,
  faults: readonly { span: Span; message: string }[],
  live: ReadonlyMap<string, Work | undefined> = new Map(),
): Graph {
  const errors = faults.length;
  const { plan, context, links, outcomes, root } = analysis;
  const cyclic = new Set(analysis.cyclicGroups.flat());
  const marked: [NodeRole, Set<unknown>][] = [
    ['outcome', new Set([root])],
    ['competing', new Set(root ? [] : outcomes)],
    ['unreachable', new Set(analysis.unreachable)],
    ['cycle', new Set([...cyclic].map(({ from }) => from))],
  ];
  const items = plan.items.slice(0, MOST_NODES);
  const unfinished = ({ name }: Dependency): string[] => {
    const state = (live.get(name) ?? context.active.get(name))?.state;
    return state === undefined || state === 'succeeded'
      ? []
      : [`Needs ${name}, which is ${state.replace('_', ' ')}.`];
  };
  const nodes = items.map((item): GraphNode => ({
    key: item.key || `(item ${item.index + 1})`,
    title: item.title,
    roles: marked.filter(([, holders]) => holders.has(item)).map(([role]) => role),
    objective: stringOf(plan.document.node(['work', item.index, 'objective'])?.value) ?? '',
    acceptance: stringsOf(
      plan.document.node(['work', item.index, 'acceptance'])?.children?.map(({ value }): unknown => value),
    ),
    blockers: [
      ...faults.filter(({ span }) => contains(item.span, span.start)).map(({ message }) => message),
      ...item.dependencies.flatMap(unfinished),
    ],
    state: live.get(item.key)?.state,
    span: item.span,
    keySpan: item.keySpan,
  }));
  const outside = new Map<string, number>();
  const edges: GraphEdge[] = [];
  for (const link of links) {
    const {
      from,
      to,
      kind,
      dependency: { name },
    } = link;
    if (from.index >= items.length || edges.length === MOST_EDGES) break;
    const external = kind === 'active' || kind === 'unknown';
    if (external && !outside.has(name))
      outside.set(
        name,
        nodes.push({
          key: name,
          title: context.active.get(name)?.title ?? '',
          roles: [kind],
          objective: '',
          acceptance: [],
          blockers: [],
          state: context.active.get(name)?.state,
        }) - 1,
      );
    const target = external ? outside.get(name) : to && to.index < items.length ? to.index : undefined;
    const fault = cyclic.has(link)
      ? 'cycle'
      : kind === 'later'
        ? 'forward'
        : kind === 'unknown'
          ? kind
          : undefined;
    if (target !== undefined) edges.push({ from: from.index, to: target, ...(fault && { fault }) });
  }
  const broken = plan.document.value === undefined;
  const verdict = broken ? 'not valid JSON just now' : errors === 0 ? 'no errors' : count(errors, 'error');
  const capped =
    plan.items.length > items.length || links.length > edges.length
      ? [`only the first ${items.length} items and ${edges.length} arrows are drawn`]
      : [];
  return {
    nodes,
    edges,
    broken,
    sound: errors === 0,
    summary: [
      outcomeInWords(analysis),
      ...waitInWords(nodes),
      count(plan.items.length, 'item'),
      verdict,
      ...capped,
    ].join(' · '),
  };
}
