// Shows which item is selected, and finds the next one for an arrow key.
import { type Graph, type GraphNode, marksIn, related } from '../../../../server/src/protocol/graph/graph';
import { bulleted, element } from '../../page/dom';

export function nodeElement(viewport: Element, index: number | undefined): Element | null {
  return viewport.querySelector(`[data-node="${index}"]`);
}

/** Marks a node, and dims whatever is neither upstream nor downstream of it. */
export function highlight(viewport: Element, graph: Graph, selected: number | undefined): void {
  const sides =
    selected === undefined
      ? undefined
      : [related(graph, selected, 'needs'), related(graph, selected, 'neededBy')];
  for (const element of viewport.querySelectorAll<SVGElement>('.node, .edge')) {
    const { node, from = node, to = node } = element.dataset;
    const lit = sides?.some((side) => side.has(Number(from)) && side.has(Number(to)));
    element.classList.toggle('lit', lit === true);
    element.classList.toggle('dimmed', lit === false);
    if (node !== undefined) element.setAttribute('aria-selected', String(Number(node) === selected));
  }
}

/** The nearest node in a direction on the screen. */
export function neighbour(
  viewport: Element,
  graph: Graph,
  from: number,
  right: number,
  down: number,
  sideways: boolean,
): number {
  const centre = (index: number): [number, number] => {
    const {
      x = 0,
      y = 0,
      width = 0,
      height = 0,
    } = nodeElement(viewport, index)?.getBoundingClientRect() ?? {};
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = centre(from);
  const costs = graph.nodes.map((_, index) => {
    const [otherX, otherY] = centre(index);
    const along = (otherX - x) * right + (otherY - y) * down;
    const across = Math.abs((otherX - x) * down + (otherY - y) * right);
    // A move within a rank keeps to it. A move to the next rank gets there, however far across it starts.
    return along > 1 ? along + across * ((sideways ? down : right) === 0 ? 0.05 : 20) : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? from : costs.indexOf(least);
}

export function detailsOf(node: GraphNode | undefined): Node[] {
  if (!node) return [element('p', {}, 'Select an item to see its objective, acceptance and blockers.')];
  const listing = (heading: string, entries: string[]): Node[] =>
    entries.length > 0 ? [element('h3', {}, heading), bulleted(entries)] : [];
  // A step that was typed as one line has it for its objective and acceptance too.
  const saysMore = (text: string): boolean => text !== '' && text !== node.title;
  return [
    element('h2', {}, [node.key, node.title, ...marksIn(node)].filter(Boolean).join(' · ')),
    ...(node.note === undefined ? [] : [element('p', {}, node.note)]),
    ...(saysMore(node.objective) ? [element('p', {}, node.objective)] : []),
    ...listing('Tests', node.tests ?? []),
    ...listing('Blockers', node.blockers),
    ...listing('Acceptance', node.acceptance.filter(saysMore)),
  ];
}
