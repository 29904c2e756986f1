import { remove } from '../../base/json/edits';
import { repeats } from '../../core/rule';
import { quote } from '../../protocol/text';
import { goalRule } from '../file';
import { dimensionEntries } from '../goal';

export default goalRule({
  code: 'goal/duplicate-dimension',
  severity: 'warning',
  explanation: 'A dimension is listed twice. It counts once, but the repeat changes the id.',
  fix: 'Remove the repeat.',
  kinds: ['goal'],
  *check({ goal, document }) {
    for (const [{ dimension, path }] of repeats(
      goal ? dimensionEntries(goal) : [],
      (entry) => entry.dimension,
    )) {
      yield {
        span: document.span(path),
        message: `${quote(dimension)} is already listed.`,
        fixes: [{ title: 'Remove the repeat', edits: () => remove(document, path) }],
      };
    }
  },
});
