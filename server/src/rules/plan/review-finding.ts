import { unlessDamaged } from '../../plan/governor/governor';
import { sourcePlanOf } from '../../plan/governor/plan-context';
import { reviewFindingsOf } from '../../plan/governor/rounds';
import { reviewFindingInWords } from '../../protocol/headlines';
import { rule } from '../rule';

export default rule({
  code: 'plan/review-finding',
  severity: 'info',
  explanation: 'What a reviewer said of this plan. It is placed on the item that it names, if it names one.',
  kinds: ['plan'],
  *check({ workspace, key, document, analysis, editor }) {
    const home = editor && sourcePlanOf(workspace, key);
    for (const finding of (home && unlessDamaged(() => reviewFindingsOf(home.governor, home.planId))) || []) {
      const words = `${finding.summary} ${finding.recommendation}`.split(/[^\w-]+/);
      const item = analysis.plan.items.find((each) => words.includes(each.key));
      yield {
        span: item?.keySpan ?? document.keySpan(['rationale']),
        message: reviewFindingInWords(finding),
      };
    }
  },
});
