// Offers the rules' fixes as code actions.
import { CodeActionKind, type CodeAction } from 'vscode-languageserver/node';
import { diagnose } from '../../core/diagnose';
import { rewrite, type Fix } from '../../core/rule';
import type { RuleContext } from '../../engine/contexts';
import { writtenBackwards } from '../../plan/backwards';
import { fixAll } from '../../plan/fix-all';
import { escapeForEditor } from '../../protocol/text';
import { canRun } from './commands';
import { toProtocol } from './convert';
import type { Session } from './session';

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.goalpost`;
const MOST_DIAGNOSTICS = 10;
const REPAIRED = /^plan\/(?:authored-root|forward-dependency|multiple-outcomes|unreachable|root-mismatch)$/;

function actionFor(session: Session, context: RuleContext, fix: Fix): CodeAction {
  const title = escapeForEditor(fix.title);
  if ('command' in fix) return { title, command: { title, command: fix.command, arguments: [fix.args] } };
  const { key, document } = fix.target ?? context;
  const saves =
    key !== context.key && !session.workspace.files.unsaved(key) && canRun(session, 'goalpost.saveFixed');
  return {
    title,
    edit: session.workspaceEdit(key, document, fix.edits()),
    ...(saves && { command: { title, command: 'goalpost.saveFixed', arguments: [{ file: key }] } }),
  };
}

/** A graph that is surely backwards would be repaired into the wrong plan, so it is left to its own fix. */
function repairAll(context: RuleContext): { fix: Fix; repairs: number } | undefined {
  if (
    context.kind !== 'plan' ||
    context.document.faults.length > 0 ||
    context.frozen !== undefined ||
    writtenBackwards(context.analysis)?.certain
  ) {
    return undefined;
  }
  const { analysis, repairs } = fixAll(context.analysis);
  return repairs.length > 0
    ? {
        fix: rewrite('Fix all: order, root and outcomes', context.document, () => analysis.plan.document),
        repairs: repairs.length,
      }
    : undefined;
}

/** An edit of the saved text cannot be made in a tab that still shows the old one. */
function withoutEdits(session: Session, actions: CodeAction[]): CodeAction[] {
  const commands = actions.filter(({ edit }) => !edit);
  if (commands.length === actions.length || !session.options.extension) return commands;

  const title = 'Reload this file, which has changed on disk, to fix it';
  return [
    ...commands,
    { title, kind: CodeActionKind.QuickFix, command: { title, command: 'workbench.action.files.revert' } },
  ];
}

export function provideCodeActions(session: Session): void {
  session.connection.onCodeAction(({ textDocument, range, context: { only } }): CodeAction[] => {
    const context = session.viewOfLatest(textDocument.uri)?.context;
    if (!context) return [];
    const wanted = (kind: string): boolean =>
      !only || only.some((prefix) => kind === prefix || kind.startsWith(`${prefix}.`));
    const start = context.document.offset(range.start);
    const end = context.document.offset(range.end);
    const touched = wanted(CodeActionKind.QuickFix)
      ? // Where the editor reports syntax errors itself, their fixes are still ours to offer.
        diagnose({ ...context, editor: context.editor && { ...context.editor, sharedWithJson: false } })
          .filter(({ span }) => span.start <= end && start <= span.end)
          .slice(0, MOST_DIAGNOSTICS)
      : [];
    const actions = touched.flatMap((diagnostic) =>
      (diagnostic.fixes ?? [])
        .filter((fix) => !('command' in fix) || canRun(session, fix.command))
        .map((fix): CodeAction => ({
          ...actionFor(session, context, fix),
          kind: CodeActionKind.QuickFix,
          diagnostics: [toProtocol(session, context.document, diagnostic)],
        })),
    );
    const offerHere = touched.some(({ code }) => REPAIRED.test(code));
    const all = offerHere || (only && wanted(FIX_ALL)) ? repairAll(context) : undefined;
    if (all && offerHere && all.repairs > 1) {
      actions.push({ ...actionFor(session, context, all.fix), kind: CodeActionKind.QuickFix });
    }
    if (all && wanted(FIX_ALL)) actions.push({ ...actionFor(session, context, all.fix), kind: FIX_ALL });
    return session.isLagging(textDocument.uri) ? withoutEdits(session, actions) : actions;
  });
}
