// Writes a graph as Mermaid or DOT.
import { escapeForTerminal } from '../text';
import { legendFor, rolesInWords, shownGraph, type Graph, type GraphNode } from './graph';

function labelLines(node: GraphNode): string[] {
  return [node.key, node.title, rolesInWords(node)].filter(Boolean).map(escapeForTerminal);
}

function mermaidStyleOf({ roles }: GraphNode, index: number): string[] {
  if (roles.includes('outcome')) return [`style n${index} stroke-width:3px`];
  return roles.includes('unreachable') ? [`style n${index} stroke-dasharray:5 4`] : [];
}

function dotStyleOf({ roles }: GraphNode): string {
  if (roles.includes('outcome')) return ', penwidth=3';
  return roles.includes('unreachable') || roles.includes('unknown') ? ', style=dashed' : '';
}

export function toMermaid(graph: Graph, all = true): string {
  const { nodes, edges } = shownGraph(graph, all);
  // Mermaid reads Markdown, HTML, icons and maths in a label, so punctuation goes as entity codes.
  // It also takes any line with "direction LR" in it for a statement.
  const escape = (text: string): string =>
    text.replace(/[!-+/:-@[-`{-~]|(?<=direction)\s/g, (char) => `#${char.charCodeAt(0)};`);
  const lines = [
    `%% ${legendFor(graph.edges.length - edges.length)}`,
    ...nodes.map((node, index) => `n${index}["${labelLines(node).map(escape).join('<br/>')}"]`),
    ...edges.map(({ from, to, fault }) => `n${from} ${fault ? `-. ${fault} .->` : '-->'} n${to}`),
    ...nodes.flatMap(mermaidStyleOf),
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function toDot(graph: Graph, all = true): string {
  const { nodes, edges } = shownGraph(graph, all);
  const escape = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const lines = [
    `label="${legendFor(graph.edges.length - edges.length)}"`,
    'node [shape=box]',
    ...nodes.map(
      (node, index) => `n${index} [label="${labelLines(node).map(escape).join('\\n')}"${dotStyleOf(node)}]`,
    ),
    ...edges.map(
      ({ from, to, fault }) => `n${from} -> n${to}${fault ? ` [style=dashed, label="${fault}"]` : ''}`,
    ),
  ];
  return `digraph plan {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}
