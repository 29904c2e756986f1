import type { CodeLens } from 'vscode-languageserver/node';
import { isGoalLost } from '../features/goal-lenses';
import { heldStill, lensesOf } from '../features/lenses';
import type { Lens } from '../features/shapes';
import { DESCRIBE, type Description } from '../protocol/protocol';
import { inert } from '../protocol/text';
import { idOf } from '../rules/context/context';
import { canRun } from './commands';
import type { Session } from './session';

export function provideDescriptions(session: Session): void {
  session.connection.onRequest(DESCRIBE, ({ uri }: { uri: string }): Description | null => {
    const subject = session.viewOfLatest(uri)?.subject;
    if (!subject) return null;
    const sound = subject.document.faults.length === 0;
    const state = sound ? lensesOf(subject).find(({ isState }) => isState) : undefined;
    return { kind: subject.kind, id: sound ? idOf(subject) : undefined, summary: inert(state?.title ?? '') };
  });
}

export function provideLenses(session: Session): void {
  const lastSound = new WeakMap<object, { text: string; lenses: Lens[] }>();
  session.connection.onCodeLens(({ textDocument: { uri } }): CodeLens[] => {
    const { subject } = session.viewOfLatest(uri) ?? {};
    const buffer = session.documents.get(uri);
    if (!subject || !buffer) return [];
    const { document } = subject;
    const sound = document.faults.length === 0;
    // Lenses hold still only while someone types. A file that is broken on disk must not go on looking current.
    const last = session.workspace.files.unsaved(subject.key) ? lastSound.get(buffer) : undefined;
    const lenses =
      !sound && last && !isGoalLost(subject)
        ? heldStill(last.lenses, last.text, document.text)
        : lensesOf(subject);
    if (sound) lastSound.set(buffer, { text: document.text, lenses });
    return lenses.map(({ offset = 0, title, command, args }) => {
      const id = `goalpost.${command}`;
      const action = command && canRun(session, id) ? { command: id, arguments: [args] } : { command: '' };
      return {
        range: document.range({ start: offset, end: offset }),
        command: { title: inert(title), ...action },
      };
    });
  });
}
