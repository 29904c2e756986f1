import { quote } from '../../protocol/text';
import { planRule } from '../file';

export default planRule({
  code: 'plan/shadowed-key',
  severity: 'warning',
  explanation:
    'A key is also the id of active work. Harnery accepts a dependency on it even before the item appears, and then counts it as a dependency on the item, which can change the final outcome.',
  kinds: ['plan'],
  *check({ analysis: { plan, context } }) {
    for (const { key, keySpan } of plan.items) {
      if (context.active.has(key)) {
        yield {
          span: keySpan,
          message: `${quote(key)} is also the id of active work, so a dependency on it is ambiguous. Rename this item.`,
        };
      }
    }
  },
});
