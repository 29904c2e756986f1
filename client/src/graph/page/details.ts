// The pane that describes the selected item.
import { marksIn, type GraphNode } from '../../../../server/src/protocol/graph/graph';
import { bulleted, element } from '../../page/dom';

export function detailsOf(node: GraphNode | undefined): Node[] {
  if (!node) return [element('p', {}, 'Select an item to see its objective, acceptance and blockers.')];
  const listing = (heading: string, entries: string[]): Node[] =>
    entries.length > 0 ? [element('h3', {}, heading), bulleted(entries)] : [];
  return [
    element('h2', {}, [node.key, node.title, ...marksIn(node)].filter(Boolean).join(' · ')),
    element('p', {}, node.objective),
    ...listing('Blockers', node.blockers),
    ...listing('Acceptance', node.acceptance),
  ];
}
