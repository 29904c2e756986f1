import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import { writtenBackwards } from '../plan/backwards';
import { fixAll } from '../plan/fix-all';
import { inert } from '../protocol/text';
import { frozenBecause, type Subject } from '../rules/context/context';
import { diagnose } from '../rules/diagnose';
import { rewrite, type Fix } from '../rules/rule';
import { canRun } from './commands';
import { toProtocol } from './convert';
import type { Session } from './session';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.goalpost`;
const MOST_DIAGNOSTICS = 10;
const REPAIRED = /^plan\/(?:authored-root|forward-dependency|multiple-outcomes|unreachable|root-mismatch)$/;

function actionFor(session: Session, subject: Subject, fix: Fix): CodeAction {
  const title = inert(fix.title);
  if ('command' in fix) return { title, command: { title, command: fix.command, arguments: [fix.args] } };
  const { key, document } = fix.target ?? subject;
  const saves =
    key !== subject.key && !session.workspace.files.unsaved(key) && canRun(session, 'goalpost.saveFixed');
  return {
    title,
    edit: session.workspaceEdit(key, document, fix.edits()),
    ...(saves && { command: { title, command: 'goalpost.saveFixed', arguments: [{ file: key }] } }),
  };
}

/** A graph that is surely backwards would be repaired into the wrong plan, so it is left to its own fix. */
function repairAll(subject: Subject): { fix: Fix; repairs: number } | undefined {
  if (
    subject.kind !== 'plan' ||
    subject.document.faults.length > 0 ||
    frozenBecause(subject) !== undefined ||
    writtenBackwards(subject.analysis)?.certain
  )
    return undefined;
  const { analysis, repairs } = fixAll(subject.analysis);
  return repairs.length > 0
    ? {
        fix: rewrite('Fix all: order, root and outcomes', subject.document, () => analysis.plan.document),
        repairs: repairs.length,
      }
    : undefined;
}

export function provideCodeActions(session: Session): void {
  session.connection.onCodeAction(({ textDocument, range, context: { only } }): CodeAction[] => {
    const subject = session.view(textDocument.uri)?.subject;
    if (!subject) return [];
    const wanted = (kind: string): boolean =>
      !only || only.some((prefix) => kind === prefix || kind.startsWith(`${prefix}.`));
    const [start, end] = [subject.document.offset(range.start), subject.document.offset(range.end)];
    const touched = wanted(CodeActionKind.QuickFix)
      ? // Where the editor reports syntax errors itself, their fixes are still ours to offer.
        diagnose({ ...subject, editor: subject.editor && { ...subject.editor, sharedWithJson: false } })
          .filter(({ span }) => span.start <= end && start <= span.end)
          .slice(0, MOST_DIAGNOSTICS)
      : [];
    const actions = touched.flatMap((diagnostic) =>
      (diagnostic.fixes ?? [])
        .filter((fix) => !('command' in fix) || canRun(session, fix.command))
        .map((fix): CodeAction => ({
          ...actionFor(session, subject, fix),
          kind: CodeActionKind.QuickFix,
          diagnostics: [toProtocol(session, subject.document, diagnostic)],
        })),
    );
    const offerHere = touched.some(({ code }) => REPAIRED.test(code));
    const all = offerHere || (only && wanted(FIX_ALL)) ? repairAll(subject) : undefined;
    if (all && offerHere && all.repairs > 1)
      actions.push({ ...actionFor(session, subject, all.fix), kind: CodeActionKind.QuickFix });
    if (all && wanted(FIX_ALL)) actions.push({ ...actionFor(session, subject, all.fix), kind: FIX_ALL });
    return actions;
  });
}
