import { removeChildren } from '../../json/edits';
import { spanOf } from '../../json/span';
import { keyOf, nodesWhere, propertiesOf } from '../../json/tree';
import { quote } from '../../shared/text';
import { here, rule } from '../rule';

export default rule({
  code: 'json/duplicate-key',
  severity: 'warning',
  explanation: 'An object has the same key twice. The last one wins, so the other is silently ignored.',
  fix: 'Remove the one that is ignored.',
  kinds: 'all',
  *check(subject) {
    if (subject.editor?.sharedWithJson) return;
    for (const object of nodesWhere(subject.document.root, ({ type }) => type === 'object')) {
      const winners = propertiesOf(object);
      for (const property of object.children ?? []) {
        const winner = winners.get(keyOf(property));
        if (!winner || winner === property) continue;
        yield {
          span: spanOf(property.children?.[0] ?? property),
          message: `${quote(keyOf(property))} appears again later in this object, so this value is ignored.`,
          related: [here(subject, spanOf(winner), 'The value that counts')],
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
