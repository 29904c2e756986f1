/** A key may be an ordinary word, such as "review". It is then meant only in quotes, or after a word for an item. */
import { reviewFindingInWords, reviewVerdictInWords } from '../../protocol/headlines';
import { planRule } from '../file';
import { unlessDamaged } from '../harnery/governor';
import { sourcePlanOf } from '../harnery/plan-context';
import { reviewFindingsOf, reviewVerdictsOf } from '../harnery/rounds';

function isSurelyNamed(key: string, text: string): boolean {
  const name = key.replace(/\W/g, '\\$&');
  const isUnusual = /[-_\d]/.test(key);
  const forms = [
    `["'\`“‘]${name}["'\`”’]`,
    `${isUnusual ? '(?<![\\w-])' : '\\b(?:[Ii]tem|[Kk]ey) '}${name}(?![\\w-])`,
  ];
  return new RegExp(forms.join('|')).test(text);
}

export default planRule({
  code: 'plan/review-finding',
  severity: 'info',
  explanation:
    'What a reviewer said of this plan: its verdict with the rationale, and each finding. A finding is placed on an item only where it surely names that one.',
  kinds: ['plan'],
  *check({ workspace, key, document, analysis, editor }) {
    const home = editor && sourcePlanOf(workspace, key);
    if (!home) return;
    const { governor, planId } = home;
    const ofThePlan = document.keySpan(['rationale']);

    for (const verdict of unlessDamaged(() => reviewVerdictsOf(governor, planId)) ?? []) {
      yield { span: ofThePlan, message: reviewVerdictInWords(verdict) };
    }
    for (const finding of unlessDamaged(() => reviewFindingsOf(governor, planId)) ?? []) {
      const named = analysis.plan.items.filter((item) =>
        isSurelyNamed(item.key, `${finding.summary} ${finding.recommendation}`),
      );
      yield {
        span: (named.length === 1 && named[0]?.keySpan) || ofThePlan,
        message: reviewFindingInWords(finding),
      };
    }
  },
});
