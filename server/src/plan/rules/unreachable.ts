import { rewrite } from '../../core/rule';
import { planRule } from '../file';
import { attachToOutcome, canAttach, withoutItem } from '../repairs';

export default planRule({
  code: 'plan/unreachable',
  severity: 'error',
  explanation:
    'The likeliest final outcome does not depend on this item, even indirectly, so its work would lead nowhere. The likeliest is the outcome that is root-capable, then reaches most items, then comes last.',
  fix: 'Make the outcome depend on it, or remove it.',
  kinds: ['plan'],
  *check({ analysis, document }) {
    const { likeliest, unreachable } = analysis;
    if (!likeliest) return;
    for (const item of unreachable) {
      const attach = rewrite(`Make "${likeliest.key}" depend on "${item.key}"`, document, () =>
        attachToOutcome(analysis, likeliest, [item]),
      );
      yield {
        span: item.keySpan,
        faded: item.span,
        message: `"${item.key}" does not lead to "${likeliest.key}", the likeliest final outcome.`,
        fixes: [
          ...(canAttach(likeliest, [item]) ? [attach] : []),
          rewrite(`Remove the item "${item.key}"`, document, () => withoutItem(analysis, item)),
        ],
      };
    }
  },
});
