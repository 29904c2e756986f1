import {
  CompletionItemKind,
  InsertTextFormat,
  type CompletionItem,
  type CompletionList,
} from 'vscode-languageserver/node';
import { checkCompletions, commasAt, valueCompletions } from '../features/completion';
import type { JsonDocument } from '../json/document';
import { markdownToText } from '../protocol/markdown';
import { escapeForEditor } from '../protocol/text';
import { hasSchema, withJsonService } from './json-service';
import type { Session } from './session';

/** Sorts before the quoted values and the `$schema` that VS Code's own JSON service adds to the same list. */
const FIRST = '!';

/** The JSON library writes snippets and Markdown whoever is asking. */
function fitToClient({ client }: Session, item: CompletionItem): CompletionItem {
  const { snippetSupport, documentationFormat } = client.textDocument?.completion?.completionItem ?? {};
  const { documentation: help, textEdit, insertText, insertTextFormat } = item;
  const documentation =
    typeof help === 'object' && !documentationFormat?.includes(help.kind) ? markdownToText(help.value) : help;
  if (snippetSupport || insertTextFormat !== InsertTextFormat.Snippet) return { ...item, documentation };
  const filled = (snippet: string): string =>
    snippet.replace(/\\([$}\\])|\$\d+|\$\{\d+(?::([^}]*))?\}/g, '$1$2');
  return {
    ...item,
    documentation,
    insertTextFormat: InsertTextFormat.PlainText,
    insertText: insertText && filled(insertText),
    textEdit: textEdit && { ...textEdit, newText: filled(textEdit.newText) },
  };
}

/** A whole check or work item brings its own comma, on whichever side it needs one. */
function withCommas(document: JsonDocument, item: CompletionItem): CompletionItem {
  const edit = item.textEdit && 'range' in item.textEdit ? item.textEdit : undefined;
  if (!edit?.newText.startsWith('{')) return item;
  const span = { start: document.offset(edit.range.start), end: document.offset(edit.range.end) };
  const { before, after } = commasAt(document.text, span);
  const apart = before !== undefined && before < span.start;
  return {
    ...item,
    textEdit: {
      ...edit,
      newText: `${before === span.start ? ', ' : ''}${edit.newText.replace(/,$/, '')}${after || (edit.newText.endsWith(',') ? ',' : '')}`,
    },
    ...(apart && {
      additionalTextEdits: [{ range: document.range({ start: before, end: before }), newText: ',' }],
    }),
  };
}

export function provideCompletion(session: Session): void {
  session.connection.onCompletion(async (params): Promise<CompletionList | null> => {
    const { context, offset = 0 } = session.at(params) ?? {};
    if (!context) return null;
    const { document } = context;
    const values = valueCompletions(context, offset);
    if (values) {
      const quoted = document.text[values.span.start] === '"';
      const items = values.choices.map(({ value, detail }, rank) => ({
        label: value,
        detail: escapeForEditor(detail),
        kind: CompletionItemKind.Value,
        filterText: quoted ? JSON.stringify(value) : value,
        sortText: FIRST + String(rank).padStart(5, '0'),
        preselect: rank === 0,
        textEdit: { range: document.range(values.span), newText: JSON.stringify(value) },
      }));
      // With nothing of ours on top, Enter would take the JSON service's guess, such as the item's own key.
      const nothing = {
        label: '(nothing to depend on)',
        filterText: quoted ? '""' : '',
        sortText: FIRST,
        preselect: true,
        textEdit: { range: document.range(values.span), newText: '' },
      };
      return {
        isIncomplete: false,
        items:
          items.length === 0 && context.kind === 'plan' && context.editor?.sharedWithJson ? [nothing] : items,
      };
    }
    const list = hasSchema(context)
      ? await withJsonService(document.lines, context, (json, parsed) =>
          json.doComplete(document.lines, params.position, parsed()),
        )
      : null;
    const refused =
      context.kind === 'plan' && context.analysis.plan.decision === 'apply' && !context.analysis.plan.stored
        ? 'root'
        : undefined;
    const range = document.range({ start: offset, end: offset });
    const counted = checkCompletions(context, offset).map(({ label, text }): CompletionItem => ({
      label,
      kind: CompletionItemKind.Snippet,
      detail: text,
      textEdit: { range, newText: text },
    }));
    // An authored plan may have no `$schema`, which the JSON library offers in any file.
    const wanted = (list?.items ?? []).filter(
      ({ label }) => label !== refused && (label !== '$schema' || context.kind !== 'plan'),
    );
    return (
      list && {
        ...list,
        items: [...counted, ...wanted].map((item) =>
          fitToClient(
            session,
            withCommas(document, { ...item, sortText: item.label === '$schema' ? '~' : FIRST + item.label }),
          ),
        ),
      }
    );
  });
}
