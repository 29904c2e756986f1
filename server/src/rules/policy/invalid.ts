import { violations } from '../../json/schema';
import * as validators from '../../json/validators';
import { arrayOf, objectOf } from '../../json/values';
import { policyOf } from '../../plan/context';
import { rule } from '../rule';

export default rule({
  code: 'policy/invalid',
  severity: 'error',
  explanation:
    'Harnery would refuse this replanning.json: a key is missing or out of range, no template is root-capable, one plan may have more items than all plans together, or the planner reviews its own plans.',
  kinds: ['policy'],
  *check({ document }) {
    yield* violations(document, validators.policy);
    const { templates, perPlan, total } = policyOf(document.value);
    const { planner_specialist: planner, review, max_work_items_per_plan: stated } = objectOf(document.value);
    if (templates.size > 0 && ![...templates.values()].includes(true)) {
      yield {
        span: document.span(['templates']),
        message: 'No template may be a final outcome, so no plan could pass. Give one "root": true.',
      };
    }
    if (perPlan > total) {
      const span = document.span([stated === undefined ? 'max_total_work_items' : 'max_work_items_per_plan']);
      yield {
        span,
        message: `"max_work_items_per_plan" (${perPlan}) is more than "max_total_work_items" (${total}).`,
      };
    }
    const position = arrayOf(objectOf(review).reviewer_specialists).indexOf(planner);
    if (position >= 0)
      yield {
        span: document.span(['review', 'reviewer_specialists', position]),
        message: 'The planner cannot review its own plans.',
      };
  },
});
