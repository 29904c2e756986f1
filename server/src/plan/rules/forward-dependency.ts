import { relatedHere, rewrite } from '../../core/rule';
import { quote } from '../../protocol/text';
import { planRule } from '../file';
import { reorderItems } from '../repairs';
import { reversal } from './reversal';

export default planRule({
  code: 'plan/forward-dependency',
  severity: 'error',
  explanation:
    'A dependency names an item that comes later in `work`. Prerequisites must come first. If every dependency does so and they all meet in one item, the graph may be written backwards.',
  fix: 'Reorder the items, or reverse the dependencies.',
  kinds: ['plan'],
  *check(context) {
    const { analysis, document } = context;
    const { hint, fixes } = reversal(analysis);
    for (const { from, to, dependency } of analysis.forward) {
      yield {
        span: dependency.span,
        message: `${quote(dependency.name)} comes after ${quote(from.key)}, but a prerequisite must come first.${hint}`,
        related: to ? [relatedHere(context, to.keySpan, 'The later item')] : [],
        fixes: [rewrite('Move prerequisites first', document, () => reorderItems(analysis)), ...fixes],
      };
    }
  },
});
