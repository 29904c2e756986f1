// Draws a graph as SVG, for the editor's page and for export.
import widthOf from 'string-width';
import { escapeForTerminal, escapeXml, shorten } from '../text';
import { legendFor, marksIn, rolesInWords, shownGraph, type Graph, type GraphNode } from './graph';
import { layOut, type Placed } from './layout';
import { GRAPH_STYLE, type Drawing } from './style';

const LINE = 16;
const PADDING = 8;
const COLUMN = 6.8;
const KEY_COLUMN = 8.2;
const TITLE_COLUMNS = 22;
const TITLE_LINES = 4;
const LONGEST_KEY = 64;

/** Breaks at spaces where it can. The pane beside the graph has whatever does not fit. */
function wrapTitle(title: string): string[] {
  const lines: string[] = [];
  const pieces = escapeForTerminal(title)
    .split(/(?<= )/)
    .flatMap((word) => (widthOf(word) > TITLE_COLUMNS ? (word.match(/\P{M}\p{M}*/gu) ?? []) : [word]));
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(last + piece.trimEnd()) <= TITLE_COLUMNS) {
      lines[lines.length - 1] += piece;
    } else {
      lines.push(piece);
    }
  }
  return lines
    .slice(0, TITLE_LINES)
    .map((line, at) => line.trim() + (at === TITLE_LINES - 1 && lines.length > TITLE_LINES ? '…' : ''));
}

function linesOf(node: GraphNode): [style: string, text: string][] {
  const styled = (style: string, texts: string[]): [string, string][] => texts.map((text) => [style, text]);
  return [
    ...styled('key', [shorten(node.key, LONGEST_KEY)]),
    ...styled('title', wrapTitle(shorten(node.title, 200))),
    ...styled('role', marksIn(node)),
  ];
}

export function sizeOf(node: GraphNode): { width: number; height: number } {
  const lines = linesOf(node);
  const widest = Math.max(
    60,
    ...lines.map(([style, text]) => widthOf(text) * (style === 'key' ? KEY_COLUMN : COLUMN)),
  );
  return { width: Math.ceil(widest) + 2 * PADDING, height: lines.length * LINE + 2 * PADDING };
}

function drawNode(node: GraphNode, index: number, { x, y, width, height }: Placed['boxes'][number]): string {
  const label = escapeXml([node.key, node.title, rolesInWords(node)].filter(Boolean).join(', '));
  const lines = linesOf(node).map(
    ([style, text], row) =>
      `<text class="${style}" x="${width / 2}" y="${PADDING + LINE * row + 12}">${escapeXml(text)}</text>`,
  );
  return (
    `<g class="${['node', ...node.roles, node.state ?? []].flat().join(' ')}" data-node="${index}" aria-label="${label}" transform="translate(${x.toFixed(1)} ${y.toFixed(1)})">` +
    `<title>${label}</title><rect width="${width}" height="${height}" rx="${node.span ? 6 : 16}"/>${lines.join('')}</g>`
  );
}

function drawEdge({ edge, points }: Placed['routes'][number]): string {
  const [start, ...rest] = points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  return `<path class="edge${edge.fault ? ' fault' : ''}" data-from="${edge.from}" data-to="${edge.to}" d="M${start}C${rest.slice(0, -1).join(' ')}L${rest.at(-1)}"/>`;
}

export async function draw(graph: Graph, all = false): Promise<Drawing> {
  const { edges } = shownGraph(graph, all);
  const { width, height, sideways, boxes, routes } = await layOut(graph, edges, graph.nodes.map(sizeOf));
  const markers = ['arrow', 'fault-arrow'].map(
    (id) =>
      `<marker id="${id}" viewBox="0 0 10 10" refX="9" refY="5" markerUnits="userSpaceOnUse" markerWidth="10" markerHeight="10" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>`,
  );
  const shapes = [
    ...routes.map(drawEdge),
    ...graph.nodes.flatMap((node, index) => (boxes[index] ? [drawNode(node, index, boxes[index])] : [])),
  ];
  return {
    markup: `<defs>${markers.join('')}</defs>\n${shapes.join('\n')}`,
    width,
    height,
    sideways,
    hidden: graph.edges.length - edges.length,
  };
}

export async function toSvg(graph: Graph, all?: boolean): Promise<string> {
  const drawing = await draw(graph, all);
  const legend = legendFor(drawing.hidden);
  const width = Math.max(drawing.width, legend.length * COLUMN);
  const height = drawing.height + 2 * LINE;
  // Not every SVG viewer knows CSS variables, so a file gets their fallbacks.
  const style = GRAPH_STYLE.replace(/var\(--\w+, ([^)]+)\)/g, '$1');
  return `<svg xmlns="http://www.w3.org/2000/svg" class="graph" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<style>${style}</style>
<rect width="100%" height="100%" fill="#fff"/>
${drawing.markup}
<text x="${width / 2}" y="${height - LINE}">${legend}</text>
</svg>\n`;
}
