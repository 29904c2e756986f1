// Completion: values from the workspace, and keys from the schemas.
import {
  CompletionItemKind,
  InsertTextFormat,
  type CompletionItem,
  type CompletionList,
} from 'vscode-languageserver/node';
import type { JsonDocument } from '../../base/json/document';
import { commasAt, entryCompletions, valueCompletions } from '../../engine/completion';
import type { RuleContext } from '../../engine/contexts';
import { markdownToText } from '../../protocol/markdown';
import { escapeForEditor } from '../../protocol/text';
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

function valueItems(
  context: RuleContext,
  { span, choices }: NonNullable<ReturnType<typeof valueCompletions>>,
): CompletionItem[] {
  const { document } = context;
  const range = document.range(span);
  const isQuoted = document.text[span.start] === '"';

  // With nothing of ours on top, Enter would take the JSON service's guess, such as the item's own key.
  if (choices.length === 0 && context.kind === 'plan' && context.editor?.sharedWithJson) {
    return [
      {
        label: '(nothing to depend on)',
        filterText: isQuoted ? '""' : '',
        sortText: FIRST,
        preselect: true,
        textEdit: { range, newText: '' },
      },
    ];
  }

  return choices.map(({ value, detail }, rank) => ({
    label: value,
    detail: escapeForEditor(detail),
    kind: CompletionItemKind.Value,
    filterText: isQuoted ? JSON.stringify(value) : value,
    sortText: FIRST + String(rank).padStart(5, '0'),
    preselect: rank === 0,
    textEdit: { range, newText: JSON.stringify(value) },
  }));
}

/** Keys that the JSON library offers, and that Harnery refuses. */
function refusedKeys(context: RuleContext): string[] {
  if (context.kind !== 'plan') return [];
  const { decision, stored } = context.analysis.plan;
  return decision === 'apply' && !stored ? ['$schema', 'root'] : ['$schema'];
}

function countedCheckItems(context: RuleContext, offset: number): CompletionItem[] {
  const range = context.document.range({ start: offset, end: offset });
  return entryCompletions(context, offset).map(({ label, text }) => ({
    label,
    kind: CompletionItemKind.Snippet,
    detail: text,
    textEdit: { range, newText: text },
  }));
}

export function provideCompletion(session: Session): void {
  session.connection.onCompletion(async (params): Promise<CompletionList | null> => {
    const { context, offset = 0 } = session.at(params) ?? {};
    if (!context) return null;

    const values = valueCompletions(context, offset);
    if (values) return { isIncomplete: false, items: valueItems(context, values) };
    if (!hasSchema(context)) return null;

    const { document } = context;
    const list = await withJsonService(document.lines, context, (json, parsed) =>
      json.doComplete(document.lines, params.position, parsed()),
    );
    if (!list) return null;

    const allowed = list.items.filter(({ label }) => !refusedKeys(context).includes(label));
    const items = [...countedCheckItems(context, offset), ...allowed]
      .map((item) => ({ ...item, sortText: item.label === '$schema' ? '~' : FIRST + item.label }))
      .map((item) => fitToClient(session, withCommas(document, item)));
    return { ...list, items };
  });
}
