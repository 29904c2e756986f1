import { relatedHere, repeats } from '../../core/rule';
import { quote } from '../../protocol/text';
import { planRule } from '../file';

export default planRule({
  code: 'plan/duplicate-key',
  severity: 'error',
  explanation:
    'Two items have the same key, so a dependency on it is ambiguous. The final outcome is not inferred until they differ.',
  kinds: ['plan'],
  *check(context) {
    for (const [item, first] of repeats(context.analysis.plan.items, ({ key }) => key)) {
      yield {
        span: item.keySpan,
        message: `Another item already has the key ${quote(item.key)}.`,
        related: [relatedHere(context, first.keySpan, 'The first')],
      };
    }
  },
});
