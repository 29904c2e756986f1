// The extension's side of the graph's page.
import { basename } from 'node:path';
import {
  commands,
  Disposable,
  Range,
  type TextDocument,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import { ARROW_LEGEND, type Graph, marksIn } from '../../../server/src/protocol/graph/graph';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import { escapeForEditor, messageOf } from '../../../server/src/protocol/text';
import { documentKeyOf, uriOf } from '../document-keys';
import { PanelSet } from '../panel-set';
import type { Server } from '../server';
import { Layouts } from './layouts';
import type { FromPage, ToPage } from './messages';

const BODY = `<header>
<p id="summary" role="status"></p>
<div role="toolbar" aria-label="Graph">
<button data-zoom="out" aria-label="Zoom out">−</button><button data-zoom="in" aria-label="Zoom in">+</button><button data-zoom="fit">Fit</button>
<label id="switch" hidden><input type="checkbox" id="arrows"><span id="implied"></span></label>
<span>Export</span><button data-export="mermaid">Mermaid</button><button data-export="dot">DOT</button><button data-export="svg">SVG</button>
</div></header>
<svg id="canvas" class="graph" tabindex="0" role="listbox" aria-label="Plan graph"><g id="viewport"></g></svg>
<aside id="details" tabindex="0" aria-label="The selected item" aria-live="polite"></aside>
<footer><b>${ARROW_LEGEND}</b> Arrow keys select, Enter goes to the text, Tab to the details, Shift+arrows pan, + − 0 zoom.</footer>`;

function editorsOf(file: string): typeof window.visibleTextEditors {
  return window.visibleTextEditors.filter(({ document }) => documentKeyOf(document.uri) === file);
}

async function reveal(file: string, { offset, focus }: FromPage & { type: 'reveal' }): Promise<void> {
  const document = await workspace.openTextDocument(uriOf(file));
  const selection = new Range(document.positionAt(offset), document.positionAt(offset));
  await window.showTextDocument(document, {
    viewColumn: editorsOf(file)[0]?.viewColumn ?? ViewColumn.One,
    selection,
    preserveFocus: !focus,
  });
}

/** One graph for each plan, beside its editor. */
export class GraphPanels extends PanelSet {
  readonly layouts: Layouts;
  /** By panel: whether implied arrows are drawn, once the reader has said. */
  readonly #allArrows = new WeakMap<WebviewPanel, boolean>();

  constructor(
    private readonly server: Server,
    extension: Uri,
  ) {
    super('goalpost.graph', extension, { style: 'graph.css', script: 'graph.js', body: BODY });
    this.layouts = new Layouts(Uri.joinPath(extension, 'dist/layout.js').fsPath);
  }

  override dispose(): void {
    super.dispose();
    this.layouts.dispose();
  }

  /** As its graph shows them, or would if it were opened. */
  showsAllArrows(file: string): boolean {
    const panel = this.panelOf(file);
    return (panel && this.#allArrows.get(panel)) ?? false;
  }

  async show(file: string): Promise<Graph> {
    if (editorsOf(file).length === 0) {
      await window.showTextDocument(await workspace.openTextDocument(uriOf(file)));
    }
    const { graph } = (await this.server.run('planGraph', { file })).result;
    this.reveal(file, ViewColumn.Beside, true);
    return graph;
  }

  protected attach(panel: WebviewPanel): Disposable {
    const file = (): string => this.keyOfPanel(panel);
    const post = (message: ToPage): void => void panel.webview.postMessage({ ...message, file: file() });
    const isPlan = (document: TextDocument): boolean => documentKeyOf(document.uri) === file();
    const followCursor = (): void =>
      editorsOf(file())
        .slice(0, 1)
        .forEach(({ document, selection }) =>
          post({ type: 'cursor', offset: document.offsetAt(selection.start) }),
        );
    let drawn: string = '';

    const redraw = coalesceRuns(async () => {
      panel.title = escapeForEditor(`Graph: ${basename(uriOf(file()).path)}`);
      try {
        const { graph } = (await this.server.run('planGraph', { file: file() })).result;
        const all = this.#allArrows.get(panel);
        // Most keystrokes move text without changing the picture, and layout is the slow part.
        const picture = JSON.stringify([
          all,
          graph.edges,
          graph.nodes.map((node) => [node.key, node.title, ...marksIn(node)]),
        ]);
        const isSame = picture === drawn;
        drawn = picture;
        post({
          type: 'graph',
          graph,
          drawing: isSame ? undefined : await this.layouts.drawing(graph, all),
        });
      } catch (error) {
        post({ type: 'notice', text: messageOf(error) });
      }
      followCursor();
    });

    return Disposable.from(
      this.server.onDidChange(redraw),
      this.server.governors.onDidMove(({ from, to }) => {
        if (from === file()) this.rekey(panel, to);
        redraw();
      }),
      this.server.onDidEdit(isPlan, redraw),
      workspace.onDidCloseTextDocument((document) => {
        // A change of language closes a document too, but only in name.
        if (document.isUntitled && document.isClosed && isPlan(document)) panel.dispose();
      }),
      window.onDidChangeTextEditorSelection(
        ({ textEditor }) => isPlan(textEditor.document) && followCursor(),
      ),
      panel.webview.onDidReceiveMessage(async (message: FromPage) => {
        if (message.type === 'reveal') return reveal(file(), message);
        if (message.type === 'export') {
          return void (await commands.executeCommand('goalpost.exportGraph', {
            file: file(),
            format: message.format,
          }));
        }
        this.#allArrows.set(panel, message.all);
        drawn = '';
        redraw();
      }),
    );
  }
}
