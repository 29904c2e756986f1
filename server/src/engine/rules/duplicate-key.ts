import type { JsonDocument } from '../../base/json/document';
import { removeChildren } from '../../base/json/edits';
import { nameOfProperty, nodesWhere, propertiesOf } from '../../base/json/tree';
import { relatedHere } from '../../core/rule';
import { spanOf } from '../../protocol/span';
import { quote } from '../../protocol/text';
import { anyRule } from '../contexts';

function keysIn(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const children = Object.values(value);
  return children.reduce(
    (sum: number, child) => sum + keysIn(child),
    Array.isArray(value) ? 0 : children.length,
  );
}

/** Every key ends in a quote and a colon. If the value kept as many, none was lost, and no tree is needed. */
function mayRepeatKeys({ text, value }: JsonDocument): boolean {
  return (text.match(/"\s*:/g)?.length ?? 0) !== keysIn(value);
}

export default anyRule({
  code: 'json/duplicate-key',
  severity: 'warning',
  explanation: 'An object has the same key twice. The last one wins, so the other is silently ignored.',
  fix: 'Remove the one that is ignored.',
  kinds: 'all',
  *check(context) {
    if (context.editor?.sharedWithJson || !mayRepeatKeys(context.document)) return;
    for (const object of nodesWhere(context.document.root, ({ type }) => type === 'object')) {
      const winners = propertiesOf(object);
      for (const property of object.children ?? []) {
        const winner = winners.get(nameOfProperty(property));
        if (!winner || winner === property) continue;
        yield {
          span: spanOf(property.children?.[0] ?? property),
          message: `${quote(nameOfProperty(property))} appears again later in this object, so this value is ignored.`,
          related: [relatedHere(context, spanOf(winner), 'The value that counts')],
          fixes: [
            {
              title: 'Remove the ignored value',
              edits: () => removeChildren(object, (child) => child === property),
            },
          ],
        };
      }
    }
  },
});
