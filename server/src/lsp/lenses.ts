import type { CodeLens } from 'vscode-languageserver/node';
import { heldStill, lensesOf, type Lens } from '../features/lenses';
import { DESCRIBE, type Description } from '../shared/protocol';
import { inert } from '../shared/text';
import { canRun } from './commands';
import type { Session } from './session';

export function provideDescriptions(session: Session): void {
  session.connection.onRequest(DESCRIBE, ({ uri }: { uri: string }): Description | null => {
    const subject = session.view(uri)?.subject;
    if (!subject) return null;
    const lenses = subject.document.faults.length === 0 ? lensesOf(subject) : [];
    const id = lenses.find(({ command }) => command === 'copyId')?.title;
    return { kind: subject.kind, id, summary: inert(lenses.find(({ title }) => title !== id)?.title ?? '') };
  });
}

export function provideLenses(session: Session): void {
  const lastSound = new WeakMap<object, { text: string; lenses: Lens[] }>();
  session.connection.onCodeLens(({ textDocument: { uri } }): CodeLens[] => {
    const { subject } = session.view(uri) ?? {};
    const buffer = session.documents.get(uri);
    if (!subject || !buffer) return [];
    const { document } = subject;
    const sound = document.faults.length === 0;
    const last = lastSound.get(buffer);
    const lenses = sound ? lensesOf(subject) : last ? heldStill(last.lenses, last.text, document.text) : [];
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
