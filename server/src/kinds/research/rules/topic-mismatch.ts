import { stringOf } from '../../../base/json/values';
import { changeTo } from '../../../core/rule';
import { TOPIC_NAME } from '../../../protocol/names';
import { quote } from '../../../protocol/text';
import { researchRule } from '../file';

export default researchRule({
  code: 'goal/topic-mismatch',
  severity: 'warning',
  explanation:
    "`topic` is not the name of the goal's folder, or is not among the config's `topics`. The harness finds a topic's files by that name.",
  fix: "Change it to the folder's name.",
  kinds: ['goal'],
  *check({ goal, topic, config, document }) {
    const named = stringOf(goal?.content.topic);
    if (named === undefined || !topic || (named === topic.name && config?.topics?.has(named) !== false)) {
      return;
    }
    const span = document.span(['topic']);
    if (named !== topic.name) {
      yield {
        span,
        message: `The topic is ${quote(named)}, but its folder is ${quote(topic.name)}.`,
        fixes: changeTo(span, TOPIC_NAME.test(topic.name) ? topic.name : undefined),
      };
    } else {
      yield { span, message: `${quote(named)} is not among the topics in harness.config.json.` };
    }
  },
});
