// Definitions, references, highlights, renaming and inlay hints.
import {
  DocumentHighlightKind,
  LSPErrorCodes,
  ResponseError,
  SymbolKind,
  type DocumentSymbol,
  type Location,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { mentionAt, referencesAt } from '../../engine/places';
import type { Mention } from '../../goal/editor/mentions';
import { referencesTo } from '../../goal/editor/navigation';
import type { PlanFile } from '../../plan/file';
import { keyAt, rename, renameable, type KeyUse } from '../../plan/keys';
import { Refusal } from '../../protocol/refusal';
import { escapeForEditor } from '../../protocol/text';
import type { Session } from './session';

export function outlineOf({ analysis: { plan, root }, document }: PlanFile): DocumentSymbol[] {
  return plan.items.map((item) => ({
    name: escapeForEditor(item.key).trim() || `(item ${item.index + 1})`,
    detail: escapeForEditor(item === root ? `★ final outcome · ${item.title}` : item.title),
    kind: SymbolKind.Event,
    range: document.range(item.span),
    selectionRange: document.range(item.keySpan),
  }));
}

function catchRefusal<T>(action: () => T): T | ResponseError {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    throw error;
  }
}

function planKeyAt(
  session: Session,
  params: TextDocumentPositionParams,
): { plan: PlanFile; offset: number; use: KeyUse } | undefined {
  const { context, offset = 0 } = session.at(params) ?? {};
  if (context?.kind !== 'plan') return undefined;
  const use = keyAt(context.analysis, offset);
  return use && { plan: context, offset, use };
}

function mentionIn(session: Session, params: TextDocumentPositionParams): Mention | undefined {
  const at = session.at(params);
  return at && mentionAt(session.workspace, at.key, at.document.text, at.offset);
}

function provideLocations(session: Session): void {
  const { connection } = session;
  connection.onDefinition((params): Location | null => {
    const { plan, use } = planKeyAt(session, params) ?? {};
    if (plan && use?.item) {
      return session.location({ key: plan.key, range: plan.document.range(use.item.keySpan) });
    }
    const work = use && plan?.analysis.context.active.get(use.name);
    const mentioned = work ? undefined : mentionIn(session, params);
    const place = work ? { key: work.path } : mentioned?.definition();
    return place ? session.location(place) : null;
  });
  connection.onReferences(async (params, token): Promise<Location[] | null> => {
    const { plan, use } = planKeyAt(session, params) ?? {};
    if (plan && use) {
      const spans = use.spans.filter(
        (span) => params.context.includeDeclaration || span !== use.item?.keySpan,
      );
      return spans.map((span) => session.location({ key: plan.key, range: plan.document.range(span) }));
    }
    const { context, offset = 0 } = session.at(params) ?? {};
    const served = context && referencesAt(context, offset);
    if (served) return served.map((place) => session.location(place));
    const mentioned = mentionIn(session, params);
    return mentioned
      ? (await referencesTo(mentioned, () => token.isCancellationRequested)).map((place) =>
          session.location(place),
        )
      : null;
  });
  connection.onDocumentHighlight((params) => {
    const { plan, use } = planKeyAt(session, params) ?? {};
    return plan && use
      ? use.spans.map((span) => ({
          range: plan.document.range(span),
          kind: span === use.item?.keySpan ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
        }))
      : null;
  });
}

function provideRename(session: Session): void {
  const { connection } = session;
  connection.onPrepareRename((params) => {
    const at = planKeyAt(session, params);
    if (!at) return null;
    return catchRefusal(() => {
      const { name, span } = renameable(at.plan, at.offset);
      return {
        placeholder: name,
        range: at.plan.document.range({ start: span.start + 1, end: span.end - 1 }),
      };
    });
  });
  connection.onRenameRequest((params) => {
    const at = planKeyAt(session, params);
    return at
      ? catchRefusal(() =>
          session.workspaceEdit(at.plan.key, at.plan.document, rename(at.plan, at.offset, params.newName)),
        )
      : null;
  });
}

function provideOutcomeHint(session: Session): void {
  session.connection.languages.inlayHint.on(({ textDocument }) => {
    const context = session.view(textDocument.uri)?.context;
    if (context?.kind !== 'plan' || !context.analysis.root) return [];
    const position = context.document.position(context.analysis.root.keySpan.end);
    return [{ position, label: '★ final outcome', paddingLeft: true }];
  });
}

export function provideNavigation(session: Session): void {
  provideLocations(session);
  provideRename(session);
  provideOutcomeHint(session);
}
