import type { Disposable, WebviewPanel } from 'vscode';

/** At most one open panel for each key. */
export class PanelSet implements Disposable {
  readonly #panels = new Map<string, WebviewPanel>();

  panelFor(key: string, create: () => WebviewPanel): WebviewPanel {
    const open = this.#panels.get(key);
    if (open) return open;
    const panel = create();
    this.#panels.set(key, panel);
    panel.onDidDispose(() => this.#panels.delete(key));
    return panel;
  }

  dispose(): void {
    for (const panel of this.#panels.values()) panel.dispose();
  }
}
