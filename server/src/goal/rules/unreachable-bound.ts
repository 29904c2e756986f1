import { replace } from '../../base/json/edits';
import { numberOf, objectOf } from '../../base/json/values';
import { count } from '../../protocol/text';
import { goalRule } from '../file';

export default goalRule({
  code: 'goal/unreachable-bound',
  severity: 'warning',
  explanation:
    '`min_dimensions_complete` is more than the number of dimensions, so no run can meet it. Dropping a dimension often leaves it so.',
  fix: 'Lower it to the number of dimensions.',
  kinds: ['goal'],
  *check({ goal, document }) {
    const wanted = numberOf(objectOf(goal?.content.bound).min_dimensions_complete) ?? 0;
    const available = goal?.dimensions.length ?? 0;
    if (available === 0 || wanted <= available) return;
    const span = document.span(['bound', 'min_dimensions_complete']);
    yield {
      span,
      message: `The bound asks for ${wanted} complete dimensions, but the goal has ${count(available, 'dimension')}, so it can never be met.`,
      fixes: [{ title: `Lower it to ${available}`, edits: () => replace(span, available) }],
    };
  },
});
