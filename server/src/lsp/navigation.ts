import {
  DocumentHighlightKind,
  LSPErrorCodes,
  ResponseError,
  SymbolKind,
  type DocumentSymbol,
  type Location,
  type TextDocumentPositionParams,
} from 'vscode-languageserver/node';
import { mentionAt } from '../features/mentions';
import { definitionOf, dimensionReferences, referencesTo } from '../features/navigation';
import { keyAt, rename, renameable, type KeyUse } from '../features/plan-keys';
import { Refusal } from '../protocol/refusal';
import { inert } from '../protocol/text';
import type { SubjectOf } from '../rules/context/context';
import type { Session } from './session';

export function outlineOf({ analysis: { plan, root }, document }: SubjectOf<'plan'>): DocumentSymbol[] {
  return plan.items.map((item) => ({
    name: inert(item.key).trim() || `(item ${item.index + 1})`,
    detail: inert(item === root ? `★ final outcome · ${item.title}` : item.title),
    kind: SymbolKind.Event,
    range: document.range(item.span),
    selectionRange: document.range(item.keySpan),
  }));
}

function refusing<T>(action: () => T): T | ResponseError {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) return new ResponseError(LSPErrorCodes.RequestFailed, error.message);
    throw error;
  }
}

export function provideNavigation(session: Session): void {
  const { connection, workspace } = session;
  const planAt = (
    params: TextDocumentPositionParams,
  ): { plan: SubjectOf<'plan'>; offset: number; use: KeyUse } | undefined => {
    const { subject, offset = 0 } = session.at(params) ?? {};
    const use = subject?.kind === 'plan' ? keyAt(subject.analysis, offset) : undefined;
    return use && subject?.kind === 'plan' ? { plan: subject, offset, use } : undefined;
  };
  const mention = (params: TextDocumentPositionParams): ReturnType<typeof mentionAt> => {
    const at = session.at(params);
    return at && mentionAt(workspace, at.key, at.document.text, at.offset);
  };
  connection.onDefinition((params): Location | null => {
    const { plan, use } = planAt(params) ?? {};
    if (plan && use?.item)
      return session.location({ key: plan.key, range: plan.document.range(use.item.keySpan) });
    const work = use && plan?.analysis.context.active.get(use.name);
    const mentioned = work ? undefined : mention(params);
    const place = work ? { key: work.path } : mentioned && definitionOf(mentioned);
    return place ? session.location(place) : null;
  });
  connection.onReferences(async (params, token): Promise<Location[] | null> => {
    const { plan, use } = planAt(params) ?? {};
    if (plan && use) {
      const spans = use.spans.filter(
        (span) => params.context.includeDeclaration || span !== use.item?.keySpan,
      );
      return spans.map((span) => session.location({ key: plan.key, range: plan.document.range(span) }));
    }
    const { subject, offset = 0 } = session.at(params) ?? {};
    const served = subject && dimensionReferences(subject, offset);
    if (served) return served.map((place) => session.location(place));
    const mentioned = mention(params);
    return mentioned
      ? (await referencesTo(mentioned, () => token.isCancellationRequested)).map((place) =>
          session.location(place),
        )
      : null;
  });
  connection.onDocumentHighlight((params) => {
    const { plan, use } = planAt(params) ?? {};
    return plan && use
      ? use.spans.map((span) => ({
          range: plan.document.range(span),
          kind: span === use.item?.keySpan ? DocumentHighlightKind.Write : DocumentHighlightKind.Read,
        }))
      : null;
  });
  connection.onPrepareRename((params) => {
    const at = planAt(params);
    if (!at) return null;
    return refusing(() => {
      const { name, span } = renameable(at.plan, at.offset);
      return {
        placeholder: name,
        range: at.plan.document.range({ start: span.start + 1, end: span.end - 1 }),
      };
    });
  });
  connection.onRenameRequest((params) => {
    const at = planAt(params);
    return at
      ? refusing(() =>
          session.workspaceEdit(at.plan.key, at.plan.document, rename(at.plan, at.offset, params.newName)),
        )
      : null;
  });
  connection.languages.inlayHint.on(({ textDocument }) => {
    const subject = session.view(textDocument.uri)?.subject;
    const root = subject?.kind === 'plan' ? subject.analysis.root : undefined;
    return subject && root
      ? [
          {
            position: subject.document.position(root.keySpan.end),
            label: '★ final outcome',
            paddingLeft: true,
          },
        ]
      : [];
  });
}
