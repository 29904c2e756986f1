// Graphviz places the boxes and routes the arrows round them. It takes up to seconds, so the server never calls it.
import { instance } from '@viz-js/viz';
import type { Graph, GraphEdge } from './graph';

export interface Placed {
  width: number;
  height: number;
  /** The final outcome is at the right, rather than at the top. */
  sideways: boolean;
  boxes: { x: number; y: number; width: number; height: number }[];
  /** The points of a chain of cubic curves, and then the arrow's tip. */
  routes: { edge: GraphEdge; points: [number, number][] }[];
}

const POINTS_AN_INCH = 72;
const MARGIN = 16;
/** About as many boxes as fit side by side in half a window. */
const MOST_ABREAST = 4;
/** Beyond these, Graphviz gets a fraction of its usual passes. */
const MANY_NODES = 30;
const MANY_EDGES = 70;

/** Boxes are wide and low, so a graph with more side by side than one after another is smaller on its side. */
function isWide({ nodes }: Graph, edges: readonly GraphEdge[]): boolean {
  const depths = nodes.map(() => 0);
  for (const { from, to } of edges.toSorted((a, b) => b.from - a.from)) {
    if (to < from) depths[to] = Math.max(depths[to] ?? 0, (depths[from] ?? 0) + 1);
  }
  const abreast = Math.max(0, ...depths.map((depth) => depths.filter((other) => other === depth).length));
  return abreast > Math.max(MOST_ABREAST, Math.max(...depths) + 1);
}

export async function layOut(
  graph: Graph,
  edges: readonly GraphEdge[],
  sizes: readonly { width: number; height: number }[],
): Promise<Placed> {
  const sideways = isWide(graph, edges);
  const effort: Record<string, number> =
    graph.nodes.length > MANY_NODES || edges.length > MANY_EDGES
      ? { nslimit: 0.5, nslimit1: 0.5, mclimit: 0.1, searchsize: 5 }
      : {};
  const {
    bb = '',
    objects = [],
    edges: drawn = [],
  } = (await instance()).renderJSON({
    graphAttributes: { rankdir: sideways ? 'RL' : 'TB', nodesep: 0.25, ranksep: 0.45, ...effort },
    nodeAttributes: { shape: 'box', fixedsize: true, label: '' },
    nodes: sizes.map(({ width, height }, node) => ({
      name: String(node),
      attributes: { width: width / POINTS_AN_INCH, height: height / POINTS_AN_INCH },
    })),
    edges: edges.map(({ from, to }, at) => ({
      tail: String(from),
      head: String(to),
      attributes: { id: at },
    })),
  }) as { bb?: string; objects?: { name: string; pos: string }[]; edges?: { id: string; pos?: string }[] };
  const [, , width = 0, height = 0] = bb.split(',').map(Number);
  const point = (text: string): [number, number] => {
    const [x = 0, y = 0] = text.replace(/^e,/, '').split(',').map(Number);
    return [x + MARGIN, height - y + MARGIN];
  };
  const centres = new Map(objects.map(({ name, pos }) => [Number(name), point(pos)]));
  return {
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
    sideways,
    boxes: sizes.map((size, node) => ({
      ...size,
      x: (centres.get(node)?.[0] ?? 0) - size.width / 2,
      y: (centres.get(node)?.[1] ?? 0) - size.height / 2,
    })),
    routes: drawn.flatMap(({ id, pos = '' }) => {
      const edge = edges[Number(id)];
      const [tip = '', ...curve] = pos.split(/\s+/);
      return edge && curve.length > 0 ? [{ edge, points: [...curve, tip].map(point) }] : [];
    }),
  };
}
