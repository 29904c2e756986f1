// Fades the items of a plan that lead nowhere.
import { Disposable, Range, window, type Diagnostic, type TextEditor, type Uri } from 'vscode';
import type { Range as ProtocolRange } from 'vscode-languageclient';

/** Fades the whole of an unreachable item. Its diagnostic marks only the key, to keep the squiggle small. */
export class UnreachableItemDecorations implements Disposable {
  readonly #decoration = window.createTextEditorDecorationType({ opacity: '0.6' });
  readonly #ranges = new Map<string, Range[]>();
  readonly #listener = window.onDidChangeVisibleTextEditors((editors) =>
    editors.forEach((editor) => this.#paint(editor)),
  );

  set(uri: Uri, diagnostics: readonly (Diagnostic & { data?: { faded?: ProtocolRange } })[]): void {
    const ranges = diagnostics
      .flatMap(({ data }) => data?.faded ?? [])
      .map(({ start, end }) => new Range(start.line, start.character, end.line, end.character));
    if (ranges.length > 0) this.#ranges.set(uri.toString(), ranges);
    else if (!this.#ranges.delete(uri.toString())) return;
    for (const editor of window.visibleTextEditors) this.#paint(editor);
  }

  #paint(editor: TextEditor): void {
    editor.setDecorations(this.#decoration, this.#ranges.get(editor.document.uri.toString()) ?? []);
  }

  dispose(): void {
    Disposable.from(this.#decoration, this.#listener).dispose();
  }
}
