// Follows the active editor, for the status bar and the menus.
import { commands, Disposable, languages, window } from 'vscode';
import { coalesceRuns } from '../../../server/src/protocol/latest';
import type { Server } from '../server';

/** The language status item, and the context key by which menus offer only what applies. */
export function showActiveFile(server: Server): Disposable {
  const item = languages.createLanguageStatusItem('goalpost.file', []);
  item.name = 'Goalpost';
  let shown: string | undefined;
  const refresh = coalesceRuns(async () => {
    const document = window.activeTextEditor?.document;
    const description = document && (await server.describe(document.uri));
    item.selector = description ? { language: document.languageId, scheme: document.uri.scheme } : [];
    item.text = `Goalpost: ${description?.id ?? description?.kind}`;
    item.detail = description?.summary;
    item.command = description?.id
      ? { title: 'Copy Id', command: 'goalpost.copyId', arguments: [{ id: description.id }] }
      : undefined;
    if (shown === description?.kind) return;
    shown = description?.kind;
    await commands.executeCommand('setContext', 'goalpost.kind', shown);
  });
  return Disposable.from(
    item,
    server.onDidChange(refresh),
    window.onDidChangeActiveTextEditor(refresh),
    server.onDidEdit((document) => document === window.activeTextEditor?.document, refresh),
  );
}
