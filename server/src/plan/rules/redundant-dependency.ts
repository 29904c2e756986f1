import { rewrite } from '../../core/rule';
import { quote } from '../../protocol/text';
import { planRule } from '../file';
import { MOST_ITEMS } from '../plan';
import { impliedFor, withoutDependencies } from '../repairs';

export default planRule({
  code: 'plan/redundant-dependency',
  severity: 'info',
  explanation:
    "Another of the item's dependencies already leads to this one, so removing it changes nothing about the order of work.",
  fix: 'Remove it.',
  kinds: ['plan'],
  *check({ analysis, document }) {
    const { plan, cycles, links } = analysis;
    // In a cycle everything implies everything, and past the limit the search is slow and beside the point.
    if (cycles.length > 0 || plan.items.length > MOST_ITEMS || links.some(({ kind }) => kind === 'shadow')) {
      return;
    }
    for (const item of plan.items) {
      for (const [key, through] of impliedFor(analysis, item)) {
        const span = item.dependencies.find(({ name }) => name === key)?.span ?? item.keySpan;
        const fix = rewrite(`Remove the dependency on ${quote(key)}`, document, () =>
          withoutDependencies(document, item, [key]),
        );
        yield { span, message: `${quote(through)} already depends on ${quote(key)}.`, fixes: [fix] };
      }
    }
  },
});
