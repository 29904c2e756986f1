// Graph algorithms over adjacency lists. None recurses, since a plan may be a chain of thousands.

export type Adjacency = readonly (readonly number[])[];

export function transpose(edges: Adjacency): number[][] {
  const reverse = edges.map((): number[] => []);
  edges.forEach((targets, from) => targets.forEach((to) => reverse[to]?.push(from)));
  return reverse;
}

/** Every node after all that it points to, cycles aside, moving nothing that is already in order. */
export function postOrder(edges: Adjacency): number[] {
  const order: number[] = [];
  const nextEdge = new Int32Array(edges.length).fill(-1);
  for (let start = 0; start < edges.length; start++) {
    const stack = nextEdge[start] === -1 ? [start] : [];
    for (let node = stack.at(-1); node !== undefined; node = stack.at(-1)) {
      const edge = Math.max(nextEdge[node] ?? 0, 0);
      nextEdge[node] = edge + 1;
      const target = edges[node]?.[edge];
      if (target === undefined) order.push(...stack.splice(-1));
      else if (nextEdge[target] === -1) stack.push(target);
    }
  }
  return order;
}

/** The start and all that it leads to. Nodes marked in `seen` are passed over, and those found are marked. */
export function reach(edges: Adjacency, start: number, seen = new Uint8Array(edges.length)): number[] {
  const found = [start];
  seen[start] = 1;
  for (const node of found) {
    for (const target of edges[node] ?? []) {
      if (!seen[target]) found.push(target);
      seen[target] = 1;
    }
  }
  return found;
}

/** For each node, a number that it shares with exactly the nodes of its strongly connected component. */
export function components(edges: Adjacency): number[] {
  const reverse = transpose(edges);
  const seen = new Uint8Array(edges.length);
  const component = edges.map(() => 0);
  for (const start of postOrder(edges).reverse()) {
    if (!seen[start]) for (const node of reach(reverse, start, seen)) component[node] = start;
  }
  return component;
}

/** The nodes from `start` to `end`, both included. There must be a way. */
export function shortestPath(edges: Adjacency, start: number, end: number): number[] {
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const [node] of cameFrom) {
    if (node === end) break;
    for (const target of edges[node] ?? []) if (!cameFrom.has(target)) cameFrom.set(target, node);
  }
  const path: number[] = [];
  for (let node: number | undefined = end; node !== undefined; node = cameFrom.get(node)) path.push(node);
  return path.reverse();
}
