// What all webview panels have in common.
import { randomUUID } from 'node:crypto';
import {
  commands,
  EventEmitter,
  Range,
  Uri,
  ViewColumn,
  window,
  type Disposable,
  type Webview,
  type WebviewPanel,
} from 'vscode';

/** A page's style sheet in media/, its script in dist/, and its HTML before that runs. */
interface Page {
  style: string;
  script: string;
  body?: string;
}

/** It can load nothing but the extension's own style sheet and script. */
function htmlOf(webview: Webview, extension: Uri, { style, script, body = '<main></main>' }: Page): string {
  const address = (path: string): string => webview.asWebviewUri(Uri.joinPath(extension, path)).toString();
  const nonce = randomUUID();
  return `<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}';">
<link rel="stylesheet" href="${address(`media/${style}`)}"></head>
<body>${body}<script nonce="${nonce}" src="${address(`dist/${script}`)}"></script></body></html>`;
}

export function columnBeside({ viewColumn }: WebviewPanel): ViewColumn {
  return viewColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
}

/** `line` is from 0. */
export async function openBeside(
  panel: WebviewPanel,
  { path, line }: { path: string; line?: number },
): Promise<void> {
  const selection = line === undefined ? undefined : new Range(line, 0, line, 0);
  await commands.executeCommand('vscode.open', Uri.file(path), {
    viewColumn: columnBeside(panel),
    selection,
  });
}

/** At most one open panel for each key. A panel's page stores its key, by which it comes back after a reload. */
export abstract class PanelSet implements Disposable {
  static readonly #sets = new Set<PanelSet>();
  static readonly #focusChanged = new EventEmitter<void>();
  static readonly onDidChangeFocus = PanelSet.#focusChanged.event;
  readonly #keys = new Map<WebviewPanel, string>();
  readonly #serializer: Disposable;

  constructor(
    private readonly viewType: string,
    private readonly extension: Uri,
    private readonly page: Page,
  ) {
    PanelSet.#sets.add(this);
    this.#serializer = window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel, state: { key?: unknown } | undefined) =>
        Promise.resolve(
          typeof state?.key === 'string' ? this.#adopt(panel, state.key) : void panel.dispose(),
        ),
    });
  }

  /** Keeps a panel up to date until what it returns is disposed of. */
  protected abstract attach(panel: WebviewPanel): Disposable;

  #adopt(panel: WebviewPanel, key: string): void {
    this.#keys.set(panel, key);
    const localResourceRoots = ['media', 'dist'].map((folder) => Uri.joinPath(this.extension, folder));
    panel.webview.options = { enableScripts: true, localResourceRoots };
    panel.webview.html = htmlOf(panel.webview, this.extension, this.page);
    const listeners = this.attach(panel);
    panel.onDidChangeViewState(() => PanelSet.#focusChanged.fire());
    panel.onDidDispose(() => {
      listeners.dispose();
      this.#keys.delete(panel);
    });
  }

  protected panelsWhere(isWanted: (key: string) => boolean): WebviewPanel[] {
    return [...this.#keys].filter(([, key]) => isWanted(key)).map(([panel]) => panel);
  }

  protected panelOf(key: string): WebviewPanel | undefined {
    return this.panelsWhere((other) => other === key)[0];
  }

  protected reveal(key: string, viewColumn: ViewColumn, preserveFocus: boolean): WebviewPanel {
    const open = this.panelOf(key);
    const panel = open ?? window.createWebviewPanel(this.viewType, '', { viewColumn, preserveFocus });
    if (open) open.reveal(undefined, preserveFocus);
    else this.#adopt(panel, key);
    return panel;
  }

  protected keyOfPanel(panel: WebviewPanel): string {
    return this.#keys.get(panel) ?? '';
  }

  protected rekey(panel: WebviewPanel, key: string): void {
    this.#keys.set(panel, key);
  }

  /** The key of the panel that has focus. */
  static get focused(): string | undefined {
    return [...PanelSet.#sets].flatMap((set) => [...set.#keys]).find(([panel]) => panel.active)?.[1];
  }

  dispose(): void {
    this.#serializer.dispose();
  }
}
