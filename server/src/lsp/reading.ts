// Hover, completion, and the JSON features of a goal.
import {
  CompletionItemKind,
  DocumentFormattingRequest,
  FoldingRangeRequest,
  type CompletionList,
  type Hover,
} from 'vscode-languageserver/node';
import { valueCompletions } from '../features/completion';
import { dimensionHover, mentionHover } from '../features/hover';
import { mentionAt } from '../features/mentions';
import { planHover } from '../features/plan-hover';
import { GOAL_LANGUAGE } from '../shared/protocol';
import { inert } from '../shared/text';
import { hasSchema, withJsonService } from './json-service';
import { outlineOf } from './navigation';
import type { Session } from './session';

export function provideHover(session: Session): void {
  session.connection.onHover((params): Hover | Promise<Hover | null> | null => {
    const at = session.at(params);
    if (!at) return null;
    const { key, document, subject, offset } = at;
    const own =
      subject && (subject.kind === 'plan' ? planHover(subject, offset) : dimensionHover(subject, offset));
    const mention = own ? undefined : mentionAt(session.workspace, key, document.text, offset);
    // In a file that is not ours, an id that no topic has is none of our business.
    const hover = own ?? (mention && (mention.topic ?? subject) ? mentionHover(mention) : undefined);
    if (hover)
      return { range: document.range(hover.span), contents: { kind: 'markdown', value: hover.markdown } };
    return hasSchema(subject)
      ? withJsonService(document.lines, subject, (json, parsed) =>
          json.doHover(document.lines, params.position, parsed()),
        )
      : null;
  });
}

export function provideCompletion(session: Session): void {
  session.connection.onCompletion(async (params): Promise<CompletionList | null> => {
    const { subject, offset = 0 } = session.at(params) ?? {};
    if (!subject) return null;
    const { document } = subject;
    const values = valueCompletions(subject, offset);
    if (values) {
      const quoted = document.text[values.span.start] === '"';
      const items = values.choices.map(({ value, detail }, rank) => ({
        label: value,
        detail: inert(detail),
        kind: CompletionItemKind.Value,
        filterText: quoted ? JSON.stringify(value) : value,
        sortText: String(rank).padStart(5, '0'),
        textEdit: { range: document.range(values.span), newText: JSON.stringify(value) },
      }));
      return { isIncomplete: false, items };
    }
    const list = hasSchema(subject)
      ? await withJsonService(document.lines, subject, (json, parsed) =>
          json.doComplete(document.lines, params.position, parsed()),
        )
      : null;
    const refused =
      subject.kind === 'plan' && subject.analysis.plan.decision === 'apply' && !subject.analysis.plan.stored
        ? 'root'
        : undefined;
    return list && { ...list, items: list.items.filter(({ label }) => label !== refused) };
  });
}

/** A second formatter for all JSON would make VS Code ask the user to choose one. */
export function registerGoalLanguage({ connection }: Session): void {
  const documentSelector = [{ language: GOAL_LANGUAGE }];
  void connection.client.register(DocumentFormattingRequest.type, { documentSelector });
  void connection.client.register(FoldingRangeRequest.type, { documentSelector });
}

/** VS Code's JSON service already does these for every file but those in the goal language. */
export function provideJsonFeatures(session: Session): void {
  const { connection, documents } = session;
  const served = (uri: string): ReturnType<Session['view']> => {
    const view = session.view(uri);
    const ours = view?.subject?.kind === 'goal' || view?.subject?.kind === 'snapshot';
    return documents.get(uri)?.languageId === GOAL_LANGUAGE || (ours && !session.options.extension)
      ? view
      : undefined;
  };
  connection.onDocumentFormatting(({ textDocument, options }) => {
    const { document, subject } = served(textDocument.uri) ?? {};
    return document && subject?.kind !== 'snapshot'
      ? withJsonService(document.lines, subject, (json) => json.format(document.lines, undefined, options))
      : null;
  });
  connection.onFoldingRanges(({ textDocument }) => {
    const { document, subject } = served(textDocument.uri) ?? {};
    return document
      ? withJsonService(document.lines, subject, (json) =>
          json.getFoldingRanges(document.lines, { rangeLimit: 5000 }),
        )
      : null;
  });
  connection.onDocumentSymbol(({ textDocument }) => {
    const plan = session.view(textDocument.uri)?.subject;
    if (plan?.kind === 'plan') return outlineOf(plan);
    const { document, subject } = served(textDocument.uri) ?? {};
    return document
      ? withJsonService(document.lines, subject, (json, parsed) =>
          json.findDocumentSymbols2(document.lines, parsed(), { resultLimit: 5000 }),
        )
      : null;
  });
}
