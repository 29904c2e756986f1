// A plan's graph as both sides know it, and questions about its arrows.
import type { Span } from '../span';
import { stateName, STEP_GLYPHS } from '../steps';

export const GRAPH_FORMATS = ['mermaid', 'dot', 'svg'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export type NodeRole = 'outcome' | 'competing' | 'unreachable' | 'cycle' | 'active' | 'unknown';

export interface GraphNode {
  key: string;
  title: string;
  roles: NodeRole[];
  objective: string;
  acceptance: string[];
  /** Its errors, or once it is applied, the work that it still needs. */
  blockers: string[];
  /** The live state of a task's step, or of applied or active work. */
  state?: string | undefined;
  /** For a step: its tests, and what more there is to say of its state. */
  tests?: string[];
  /** Its state is of earlier code. */
  isStale?: boolean;
  note?: string | undefined;
  /** Where an item, and its key, stand in the text. Work outside the plan has neither. */
  span?: Span;
  keySpan?: Span;
}

export interface GraphEdge {
  /** Indexes of nodes: `from` needs `to`. */
  from: number;
  to: number;
  fault?: 'cycle' | 'forward' | 'unknown';
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  summary: string;
  sound: boolean;
  /** The text is not JSON just now, so the graph is a best guess. */
  broken: boolean;
}

const ROLE_LABELS: Record<NodeRole, string> = {
  outcome: '★ final outcome',
  competing: '▲ competing outcome',
  unreachable: '∅ unreachable',
  cycle: '↻ in a cycle',
  active: '▶ active work',
  unknown: '? unknown',
};

const STATE_MARKS: Record<string, string> = {
  ...STEP_GLYPHS,
  new: '+',
  succeeded: '✓',
  cancelled: '⊘',
  running: '▶',
  in_review: '◐',
  blocked: '✗',
  awaiting_approval: '!',
};

export function marksIn({ roles, state, isStale }: GraphNode): string[] {
  return [
    ...roles.map((role) => ROLE_LABELS[role]),
    ...(state ? [`${STATE_MARKS[state] ?? '?'} ${stateName(state)}${isStale ? ', not rerun' : ''}`] : []),
  ];
}

export const ARROW_LEGEND = 'Arrows point from an item to what it needs.';

export function rolesInWords(node: GraphNode): string {
  return marksIn(node).join('  ');
}

/** The nodes met by following arrows from one node, forwards or backwards. */
export function related(graph: Graph, start: number, direction: 'needs' | 'neededBy'): Set<number> {
  const found = new Set([start]);
  for (const node of found) {
    for (const { from, to } of graph.edges) {
      if (direction === 'needs' && from === node) found.add(to);
      if (direction === 'neededBy' && to === node) found.add(from);
    }
  }
  return found;
}

/** With more arrows than this, a graph is slow to lay out and no easier to read. */
export const DENSE_ARROWS = 48;

/** The arrows that no others imply. Every item still reaches all that it did, so a cycle stays one. */
function essentialEdges({ nodes, edges }: Graph): GraphEdge[] {
  const needs = nodes.map(
    (_, node) => new Set(edges.filter(({ from }) => from === node).map(({ to }) => to)),
  );
  const isImplied = ({ from, to }: GraphEdge): boolean => {
    const reached = new Set([...(needs[from] ?? [])].filter((other) => other !== to));
    for (const node of reached) if (node !== from) needs[node]?.forEach((other) => reached.add(other));
    return from !== to && reached.has(to);
  };
  // Long arrows go first, since they cost most to route, and faults last, since they say most.
  const order = edges.toSorted(
    (a, b) => Number(!!a.fault) - Number(!!b.fault) || Math.abs(b.from - b.to) - Math.abs(a.from - a.to),
  );
  for (const edge of order) if (isImplied(edge)) needs[edge.from]?.delete(edge.to);
  return edges.filter(({ from, to }) => needs[from]?.has(to));
}

/** The graph with the arrows that are drawn. Only a dense one ever hides any, and does unless `all` are asked for. */
export function shownGraph(graph: Graph, all: boolean): Graph {
  return all || graph.edges.length <= DENSE_ARROWS ? graph : { ...graph, edges: essentialEdges(graph) };
}

export function legendFor(hidden: number): string {
  return `${ARROW_LEGEND}${hidden > 0 ? ` ${hidden} that others imply are left out.` : ''}`;
}
