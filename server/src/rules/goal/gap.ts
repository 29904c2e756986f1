import { arrayOf } from '../../json/values';
import { DIMENSION_NAME } from '../../protocol/names';
import { quote } from '../../protocol/text';
import { obstacleTo, selectionOfText } from '../../research/membership';
import { onTopic, rule } from '../rule';

export default rule({
  code: 'goal/gap',
  severity: 'info',
  explanation: 'No finding serves this dimension yet, so the next run will research it.',
  fix: 'Update Research, or add a finding by hand.',
  kinds: ['goal'],
  assumesIntent: true,
  *check(subject) {
    const { goal, topic, document } = subject;
    if (!goal || !topic?.corpus || obstacleTo(topic, topic.lineage.current ?? goal.id)) return;
    for (const dimension of topic.corpus.counts(selectionOfText(topic, goal)).gap) {
      if (!DIMENSION_NAME.test(dimension)) continue;
      yield {
        span: document.span(['dimensions', arrayOf(goal.content.dimensions).indexOf(dimension)]),
        message: `No finding serves ${quote(dimension)} yet.`,
        fixes: [
          ...onTopic(subject, 'Update Research', 'update'),
          ...onTopic(subject, `Add a finding for ${quote(dimension)}`, 'addFinding', { dimension }),
        ],
      };
    }
  },
});
