import { remove, replace } from '../../base/json/edits';
import { unusedName } from '../../base/json/suggest';
import { relatedHere, repeats } from '../../core/rule';
import { quote } from '../../protocol/text';
import { goalRule } from '../file';
import { checksOf } from '../kind';

export default goalRule({
  code: 'goal/duplicate-check',
  severity: 'warning',
  explanation: 'Two checks have the same id, so a report cannot say which of them passed.',
  fix: 'Rename the second, or remove it where it says the same.',
  kinds: ['goal'],
  *check(context) {
    const { goal, document } = context;
    const checks = goal ? checksOf(goal) : [];
    for (const [check, first] of repeats(checks, ({ id }) => id)) {
      const span = document.span([...check.path, 'id']);
      const name = unusedName(check.id, (other) => checks.some(({ id }) => id === other));
      const identical = check.assertion === first.assertion && check.verify === first.verify;
      yield {
        span,
        message: `Another check is already called ${quote(check.id)}.`,
        related: [relatedHere(context, document.span([...first.path, 'id']), 'The first')],
        fixes: [
          ...(identical ? [{ title: 'Remove the repeat', edits: () => remove(document, check.path) }] : []),
          { title: `Rename to ${quote(name)}`, edits: () => replace(span, name) },
        ],
      };
    }
  },
});
