// Code lenses, and the description of a document that the status bar shows.
import type { CodeLens } from 'vscode-languageserver/node';
import type { Lens } from '../../core/features';
import { checklistLenses } from '../../engine/checklists';
import { idOf, type RuleContext } from '../../engine/contexts';
import { lensesOf, shiftLenses } from '../../engine/lenses';
import { isGoalLost } from '../../goal/editor/goal-lenses';
import { DESCRIBE, type Description } from '../../protocol/protocol';
import { escapeForEditor } from '../../protocol/text';
import { canRun } from './commands';
import type { Session } from './session';

export function provideDescriptions(session: Session): void {
  session.connection.onRequest(DESCRIBE, ({ uri }: { uri: string }): Description | null => {
    const context = session.viewOfLatest(uri)?.context;
    if (!context) return null;
    const isValid = context.document.faults.length === 0;
    const state = isValid ? lensesOf(context).find(({ isState }) => isState) : undefined;
    return {
      kind: context.kind,
      id: isValid ? idOf(context) : undefined,
      summary: escapeForEditor(state?.title ?? ''),
    };
  });
}

export function provideLenses(session: Session): void {
  const lastValid = new WeakMap<object, { text: string; lenses: Lens[] }>();
  const lensesOfBuffer = (context: RuleContext, buffer: object): Lens[] => {
    const { document } = context;
    const isValid = document.faults.length === 0;
    // Lenses hold still only while someone types. A file that is broken on disk must not go on looking current.
    const last = session.workspace.files.unsaved(context.key) ? lastValid.get(buffer) : undefined;
    if (!isValid && last && !isGoalLost(context)) return shiftLenses(last.lenses, last.text, document.text);

    const lenses = lensesOf(context);
    if (isValid) lastValid.set(buffer, { text: document.text, lenses });
    return lenses;
  };

  session.connection.onCodeLens(({ textDocument: { uri } }): CodeLens[] => {
    const view = session.viewOfLatest(uri);
    const buffer = session.documents.get(uri);
    if (!view || !buffer) return [];
    const { key, document, context } = view;
    const lenses = context
      ? lensesOfBuffer(context, buffer)
      : checklistLenses(session.workspace, key, document);
    return lenses.map(({ offset = 0, title, command, args }) => {
      const id = `goalpost.${command}`;
      const action = command && canRun(session, id) ? { command: id, arguments: [args] } : { command: '' };
      return {
        range: document.range({ start: offset, end: offset }),
        command: { title: escapeForEditor(title), ...action },
      };
    });
  });
}
