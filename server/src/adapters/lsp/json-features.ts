// Formatting, folding and the outline, which a goal loses by having a language of its own.
import { DocumentFormattingRequest, FoldingRangeRequest } from 'vscode-languageserver/node';
import { GOAL_LANGUAGE } from '../../protocol/protocol';
import { withJsonService } from './json-service';
import { outlineOf } from './navigation';
import type { Session } from './session';

/** A second formatter for all JSON would make VS Code ask the user to choose one. */
export function registerGoalLanguage({ connection }: Session): void {
  const documentSelector = [{ language: GOAL_LANGUAGE }];
  for (const { type } of [DocumentFormattingRequest, FoldingRangeRequest]) {
    connection.client
      .register(type as typeof DocumentFormattingRequest.type, { documentSelector })
      .catch(() => undefined);
  }
}

/** VS Code's JSON service already does these for every file but those in the goal language. */
export function provideJsonFeatures(session: Session): void {
  const { connection, documents } = session;
  const served = (uri: string): ReturnType<Session['view']> => {
    const view = session.view(uri);
    const ours = view?.context?.kind === 'goal' || view?.context?.kind === 'snapshot';
    return documents.get(uri)?.languageId === GOAL_LANGUAGE || (ours && !session.options.extension)
      ? view
      : undefined;
  };
  connection.onDocumentFormatting(({ textDocument, options }) => {
    const { document, context } = served(textDocument.uri) ?? {};
    return document && context?.kind !== 'snapshot'
      ? withJsonService(document.lines, context, (json) => json.format(document.lines, undefined, options))
      : null;
  });
  connection.onFoldingRanges(({ textDocument }) => {
    const { document, context } = served(textDocument.uri) ?? {};
    return document
      ? withJsonService(document.lines, context, (json) =>
          json.getFoldingRanges(document.lines, { rangeLimit: 5000 }),
        )
      : null;
  });
  connection.onDocumentSymbol(({ textDocument }) => {
    const plan = session.view(textDocument.uri)?.context;
    if (plan?.kind === 'plan') return outlineOf(plan);
    const { document, context } = served(textDocument.uri) ?? {};
    return document
      ? withJsonService(document.lines, context, (json, parsed) =>
          json.findDocumentSymbols2(document.lines, parsed(), { resultLimit: 5000 }),
        )
      : null;
  });
}
