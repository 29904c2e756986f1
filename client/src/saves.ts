// Tells of each file that the person saves, so that the guard does not take it for an agent's work.
import { statSync } from 'node:fs';
import { Disposable, type TextDocument, workspace } from 'vscode';

function changeTimeOf({ uri }: TextDocument): number {
  return statSync(uri.fsPath, { throwIfNoEntry: false })?.ctimeMs ?? 0;
}

export function followSaves(
  tell: (save: { path: string; before: number; after: number }) => unknown,
): Disposable {
  const times = new WeakMap<TextDocument, number>();
  return Disposable.from(
    workspace.onWillSaveTextDocument(({ document }) => {
      if (document.uri.scheme === 'file') times.set(document, changeTimeOf(document));
    }),
    workspace.onDidSaveTextDocument((document) => {
      const before = times.get(document);
      times.delete(document);
      if (before !== undefined) tell({ path: document.uri.fsPath, before, after: changeTimeOf(document) });
    }),
  );
}
