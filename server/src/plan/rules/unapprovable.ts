import { objectOf } from '../../base/json/values';
import { planRule } from '../file';
import { blockersAround } from '../harnery/approval';
import { owningPlanOf } from '../harnery/plan-context';

export default planRule({
  code: 'plan/unapprovable',
  severity: 'error',
  explanation:
    "Approval would refuse this proposal for something outside its graph: a template's script has changed, the review is missing, another plan was applied meanwhile, or work under an item's id differs from it.",
  kinds: ['plan'],
  *check({ workspace, key, document, status, analysis }) {
    const home = status === 'proposed' && !analysis.context.damage ? owningPlanOf(workspace, key) : undefined;
    for (const { at, message } of home
      ? blockersAround(home.governor, home.planId, objectOf(document.value))
      : []) {
      if (at) yield { span: document.span(at), message };
    }
  },
});
