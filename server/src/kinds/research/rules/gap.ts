import { arrayOf } from '../../../base/json/values';
import { topicCommandFix } from '../../../core/rule';
import { DIMENSION_NAME } from '../../../protocol/names';
import { quote } from '../../../protocol/text';
import { researchRule } from '../file';
import { membershipBlocker, selectionOfText } from '../membership';

export default researchRule({
  code: 'goal/gap',
  severity: 'info',
  explanation: 'No finding serves this dimension yet, so the next run will research it.',
  fix: 'Update Research, or add a finding by hand.',
  kinds: ['goal'],
  assumesIntent: true,
  *check(context) {
    const { goal, topic, document } = context;
    if (!goal || !topic?.corpus || membershipBlocker(topic, topic.lineage.current ?? goal.id)) return;
    for (const dimension of topic.corpus.counts(selectionOfText(topic, goal)).gap) {
      if (!DIMENSION_NAME.test(dimension)) continue;
      yield {
        span: document.span(['dimensions', arrayOf(goal.content.dimensions).indexOf(dimension)]),
        message: `No finding serves ${quote(dimension)} yet.`,
        fixes: [
          ...topicCommandFix(context, 'Update Research', 'update'),
          ...topicCommandFix(context, `Add a finding for ${quote(dimension)}`, 'addFinding', { dimension }),
        ],
      };
    }
  },
});
