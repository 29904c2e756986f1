import { ARROW_LEGEND, rolesInWords, type Graph, type GraphNode } from '../protocol/graph';
import { escapeForTerminal } from '../protocol/text';

function labelLines(node: GraphNode): string[] {
  return [node.key, node.title, rolesInWords(node)].filter(Boolean).map(escapeForTerminal);
}

export function toMermaid({ nodes, edges }: Graph): string {
  // Mermaid reads Markdown, HTML, icons and maths in a label, so punctuation goes as entity codes.
  // It also takes any line with "direction LR" in it for a statement.
  const escape = (text: string): string =>
    text.replace(/[!-+/:-@[-`{-~]|(?<=direction)\s/g, (char) => `#${char.charCodeAt(0)};`);
  const lines = [
    `%% ${ARROW_LEGEND}`,
    ...nodes.map((node, index) => `n${index}["${labelLines(node).map(escape).join('<br/>')}"]`),
    ...edges.map(({ from, to, fault }) => `n${from} ${fault ? `-. ${fault} .->` : '-->'} n${to}`),
    ...nodes.flatMap(({ roles }, index) =>
      roles.includes('outcome')
        ? [`style n${index} stroke-width:3px`]
        : roles.includes('unreachable')
          ? [`style n${index} stroke-dasharray:5 4`]
          : [],
    ),
  ];
  return `flowchart TD\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

export function toDot({ nodes, edges }: Graph): string {
  const escape = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const look = ({ roles }: GraphNode): string =>
    roles.includes('outcome')
      ? ', penwidth=3'
      : roles.includes('unreachable') || roles.includes('unknown')
        ? ', style=dashed'
        : '';
  const lines = [
    `label="${ARROW_LEGEND}"`,
    'node [shape=box]',
    ...nodes.map(
      (node, index) => `n${index} [label="${labelLines(node).map(escape).join('\\n')}"${look(node)}]`,
    ),
    ...edges.map(
      ({ from, to, fault }) => `n${from} -> n${to}${fault ? ` [style=dashed, label="${fault}"]` : ''}`,
    ),
  ];
  return `digraph plan {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}
