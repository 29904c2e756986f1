// The graph page's entry: draws what the extension sends, and handles keys and clicks.
import { DENSE_ARROWS, GRAPH_FORMATS, type Graph } from '../../../../server/src/protocol/graph/graph';
import { GRAPH_STYLE, type Drawing } from '../../../../server/src/protocol/graph/style';
import { contains } from '../../../../server/src/protocol/span';
import type { FromPage, ToPage } from '../messages';
import { Camera } from './camera';
import { detailsOf, highlight, neighbour, nodeElement } from './selection';

interface Stored {
  key?: string;
  allArrows: boolean;
}

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): Partial<Stored> | undefined;
  setState(state: Stored): void;
};

const DIRECTIONS = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);
const ZOOM_KEYS = new Map([
  ['+', 'in'],
  ['=', 'in'],
  ['-', 'out'],
  ['0', 'fit'],
]);

const editor = acquireVsCodeApi();
const stored: Stored = { allArrows: false, ...editor.getState() };
const part = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const canvas = part('canvas');
const viewport = part('viewport');
const summary = part('summary');
const details = part('details');
const implied = part('implied');
const arrows = part('arrows') as HTMLInputElement;
const camera = new Camera(canvas, viewport);
let graph: Graph = { nodes: [], edges: [], summary: '', sound: false, broken: false };

let sideways = false;
let selected: number | undefined;

function select(index: number | undefined): void {
  const moved = index !== selected;
  selected = index;
  highlight(viewport, graph, index);
  details.replaceChildren(...detailsOf(graph.nodes[index ?? -1]));
  const element = nodeElement(viewport, index);
  canvas.setAttribute('aria-activedescendant', element?.id ?? '');
  if (element && moved) camera.bringIntoView(element);
}

function choose(index: number | undefined, focus: boolean): void {
  select(index);
  const span = graph.nodes[index ?? -1]?.keySpan;
  if (span) editor.postMessage({ type: 'reveal', offset: span.start + 1, focus });
}

function show(next: Graph, drawing: Drawing | undefined): void {
  graph = next;
  summary.textContent = `${graph.sound ? '✓' : '✗'} ${graph.summary}`;
  summary.className = graph.sound ? 'sound' : 'faulty';
  if (!drawing) return select(selected);
  arrows.checked = stored.allArrows;
  arrows.parentElement?.toggleAttribute('hidden', graph.edges.length <= DENSE_ARROWS);
  implied.textContent = drawing.hidden > 0 ? `Show ${drawing.hidden} implied arrows` : 'Show implied arrows';
  viewport.innerHTML = drawing.markup;
  sideways = drawing.sideways;
  for (const element of viewport.querySelectorAll<SVGElement>('.node')) {
    element.id = `node-${element.dataset.node}`;
    element.setAttribute('role', 'option');
  }
  camera.frame(drawing, viewport.querySelector('.outcome, .competing') ?? viewport.querySelector('.node'));
  select(selected);
}

function zoom(how: string | undefined): void {
  if (how === 'fit') camera.fit();
  else if (how) camera.zoom(how === 'in' ? 1.25 : 0.8);
}

// The page as a whole gets focus when its tab does, and keys must work from then on.
window.addEventListener('focus', () => document.activeElement === document.body && canvas.focus());
arrows.addEventListener('change', () => {
  editor.setState(Object.assign(stored, { allArrows: arrows.checked }));
  editor.postMessage({ type: 'arrows', all: arrows.checked });
});

window.addEventListener('keydown', (event) => {
  const isElsewhere =
    event.target === details || (event.key === 'Enter' && event.target instanceof HTMLButtonElement);
  if (event.ctrlKey || event.metaKey || event.altKey || isElsewhere) return;
  const [right = 0, down = 0] = DIRECTIONS.get(event.key) ?? [];
  if ((right || down) && event.shiftKey) {
    camera.pan(-60 * right, -60 * down);
  } else if (right || down) {
    choose(
      selected === undefined
        ? Math.max(
            0,
            graph.nodes.findIndex(({ roles }) => roles.includes('outcome')),
          )
        : neighbour(viewport, graph, selected, right, down, sideways),
      false,
    );
  } else if (event.key === 'Enter') {
    choose(selected, true);
  } else if (event.key === 'Escape') {
    select(undefined);
  } else if (ZOOM_KEYS.has(event.key)) {
    zoom(ZOOM_KEYS.get(event.key));
  } else {
    return;
  }
  event.preventDefault();
});

canvas.addEventListener('click', ({ target }) => {
  const index = (target as Element).closest<SVGElement>('.node')?.dataset.node;
  if (!camera.dragged) choose(index === undefined ? undefined : Number(index), false);
});

for (const button of document.querySelectorAll('button')) {
  const format = GRAPH_FORMATS.find((known) => known === button.dataset.export);
  button.addEventListener('click', () =>
    format ? editor.postMessage({ type: 'export', format }) : zoom(button.dataset.zoom),
  );
}

window.addEventListener('message', ({ data }: MessageEvent<ToPage & { file: string }>) => {
  // The plan may have been saved under another name, and a reload must find it.
  editor.setState(Object.assign(stored, { key: data.file }));
  if (data.type === 'graph') {
    show(data.graph, data.drawing);
  } else if (data.type === 'notice') {
    Object.assign(summary, { textContent: `✗ ${data.text}`, className: 'faulty' });
  } else if (!document.hasFocus()) {
    // With focus here, the cursor only echoes an earlier choice, and would undo a later one.
    const index = graph.nodes.findIndex(({ span }) => span && contains(span, data.offset));
    select(index < 0 ? undefined : index);
  }
});

// The content security policy allows no style element, but a constructed sheet is not one.
const sheet = new CSSStyleSheet();
sheet.replaceSync(GRAPH_STYLE);
document.adoptedStyleSheets = [sheet];
editor.postMessage({ type: 'arrows', all: stored.allArrows });
