import { relatedHere, rewrite } from '../../core/rule';
import { listed } from '../../protocol/text';
import { mayBeRoot } from '../context';
import { planRule } from '../file';
import { addJoiningOutcome, attachToOutcome, canAttach, canJoin } from '../repairs';
import { reversal } from './reversal';

const MOST_SHOWN = 25;

export default planRule({
  code: 'plan/multiple-outcomes',
  severity: 'error',
  explanation:
    'More than one item has nothing depending on it. A plan must converge on exactly one final outcome; being last in the list does not make an item that outcome.',
  fix: 'Add an outcome that joins them, or make a root-capable one depend on the others.',
  kinds: ['plan'],
  *check(ruleContext) {
    const { analysis, document } = ruleContext;
    const { outcomes, likeliest, context } = analysis;
    if (outcomes.length < 2 || !likeliest) return;
    const shown = outcomes.slice(0, MOST_SHOWN);
    const promotions = [...new Set([likeliest, ...shown])].flatMap((outcome) => {
      const others = outcomes.filter((other) => other !== outcome);
      if (!mayBeRoot(context, outcome.template) || !canAttach(outcome, others)) return [];
      return [
        rewrite(
          `Make "${outcome.key}" the final outcome: depend on ${listed(
            others.map(({ key }) => key),
            3,
          )}`,
          document,
          () => attachToOutcome(analysis, outcome, others),
        ),
      ];
    });
    const { hint, fixes } = reversal(analysis);
    yield {
      span: likeliest.keySpan,
      message: `Nothing depends on ${listed(outcomes.map(({ key }) => `"${key}"`))}, so the plan has ${outcomes.length} outcomes. It must converge on exactly one.${hint}`,
      related: shown.map(({ key, keySpan }) =>
        relatedHere(ruleContext, keySpan, `Nothing depends on "${key}"`),
      ),
      fixes: [
        ...promotions,
        ...(canJoin(analysis)
          ? [rewrite('Add a final outcome that joins them', document, () => addJoiningOutcome(analysis))]
          : []),
        ...fixes,
      ],
    };
  },
});
