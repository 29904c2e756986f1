// What the graph's and the topic's webview panels have in common.
import { EventEmitter, window, type Disposable, type Uri, type ViewColumn, type WebviewPanel } from 'vscode';
import { resourceRoots } from './webview';

/** At most one open panel for each key. A panel's page stores its key, by which it comes back after a reload. */
export abstract class PanelSet implements Disposable {
  static readonly #sets = new Set<PanelSet>();
  static readonly #focusChanged = new EventEmitter<void>();
  static readonly onDidChangeFocus = PanelSet.#focusChanged.event;
  readonly #keys = new Map<WebviewPanel, string>();
  readonly #serializer: Disposable;

  constructor(
    private readonly viewType: string,
    protected readonly extension: Uri,
  ) {
    PanelSet.#sets.add(this);
    this.#serializer = window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel: (panel, state: { key?: unknown } | undefined) =>
        Promise.resolve(
          typeof state?.key === 'string' ? this.#adopt(panel, state.key) : void panel.dispose(),
        ),
    });
  }

  /** Fills a panel, and keeps it up to date until what it returns is disposed of. */
  protected abstract attach(panel: WebviewPanel): Disposable;

  #adopt(panel: WebviewPanel, key: string): void {
    this.#keys.set(panel, key);
    panel.webview.options = { enableScripts: true, localResourceRoots: resourceRoots(this.extension) };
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
