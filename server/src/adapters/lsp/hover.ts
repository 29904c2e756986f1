// Hovers: our own first, and else the schema's description.
import type { Hover } from 'vscode-languageserver/node';
import { checklistHover } from '../../engine/checklists';
import { hoverAt, mentionAt } from '../../engine/places';
import { markdownToText } from '../../protocol/markdown';
import { hasSchema, withJsonService } from './json-service';
import type { Session } from './session';

export function provideHover(session: Session): void {
  const shown = (markdown: string): Hover['contents'] =>
    session.client.textDocument?.hover?.contentFormat?.includes('markdown')
      ? { kind: 'markdown', value: markdown }
      : { kind: 'plaintext', value: markdownToText(markdown) };
  session.connection.onHover(async (params): Promise<Hover | null> => {
    const at = session.atLatest(params);
    if (!at) return null;
    const { key, document, context, offset } = at;
    const own = context ? hoverAt(context, offset) : checklistHover(session.workspace, key, document, offset);
    const mention = own ? undefined : mentionAt(session.workspace, key, document.text, offset);
    // In a file that is not ours, an id that no topic has is none of our business.
    const hover =
      own ??
      (mention && (mention.topic ?? context)
        ? { span: mention.span, markdown: mention.describe() }
        : undefined);
    if (hover) return { range: document.range(hover.span), contents: shown(hover.markdown) };
    const help = hasSchema(context)
      ? await withJsonService(document.lines, context, (json, parsed) =>
          json.doHover(document.lines, params.position, parsed()),
        )
      : null;
    return (
      help && {
        ...help,
        contents: shown(
          [help.contents]
            .flat()
            .map((part) => (typeof part === 'string' ? part : part.value))
            .join('\n\n'),
        ),
      }
    );
  });
}
