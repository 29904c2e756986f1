import { objectOf, stringOf } from '../../base/json/values';
import { changeTo } from '../../core/rule';
import { PLAN_ID } from '../../protocol/names';
import { rootKey } from '../analysis';
import { planRule } from '../file';
import { owningPlanOf } from '../harnery/plan-context';
import { decidesNoWork } from '../plan';
import { isValidTime } from '../stored';
import { shapeViolations } from './shape';

export default planRule({
  code: 'plan/schema',
  severity: 'error',
  explanation:
    "The plan does not have the shape that Harnery requires. An authored plan may have no other keys, not even `$schema`. A stored one may, but its `plan_id` must be its folder's name.",
  fix: 'Correct a misspelt key, add a missing one, or remove an unknown one.',
  kinds: ['plan'],
  *check({ analysis, document, workspace, key }) {
    yield* shapeViolations(analysis.plan, 'others');
    const { proposed_at: time, root } = analysis.plan.stored ? objectOf(document.value) : {};
    const fatal = 'which makes the whole governor unreadable.';
    if (stringOf(time)?.trim() && !isValidTime(time)) {
      yield {
        span: document.span(['proposed_at']),
        message: `This is not a date and time of at most 40 characters, ${fatal}`,
      };
    }
    if (typeof root === 'string' && root.length > (decidesNoWork(analysis.plan) ? 0 : 32)) {
      yield {
        span: document.span(['root']),
        message: `"root" is ${decidesNoWork(analysis.plan) ? 'not empty' : 'over 32 characters'}, ${fatal}`,
        fixes: changeTo(document.span(['root']), rootKey(analysis) ?? undefined),
      };
    }
    const folder = owningPlanOf(workspace, key)?.planId;
    const id = stringOf(objectOf(document.value).plan_id) ?? '';
    if (folder === undefined || id === folder || !PLAN_ID.test(id)) return;
    const span = document.span(['plan_id']);
    yield { span, message: `"plan_id" must be its folder's name, ${folder}.`, fixes: changeTo(span, folder) };
  },
});
