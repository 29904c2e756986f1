import { remove } from '../../base/json/edits';
import { repeats } from '../../core/rule';
import { quote } from '../../protocol/text';
import { planRule } from '../file';

export default planRule({
  code: 'plan/duplicate-dependency',
  severity: 'warning',
  explanation:
    'An item lists the same dependency twice. Harnery keeps one, but both count toward the limit of 50.',
  fix: 'Remove the repeat.',
  kinds: ['plan'],
  *check({ analysis, document }) {
    for (const { dependencies, index } of analysis.plan.items) {
      for (const [{ name, span, position }] of repeats(dependencies, (dependency) => dependency.name)) {
        yield {
          span,
          message: `${quote(name)} is already listed.`,
          fixes: [
            {
              title: 'Remove the repeat',
              edits: () => remove(document, ['work', index, 'dependencies', position]),
            },
          ],
        };
      }
    }
  },
});
