import { hasConflict } from '../../base/json/faults';
import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';

export default goalRule({
  code: 'lineage/malformed',
  severity: 'warning',
  explanation:
    'A version supersedes itself, or a line of goals/lineage.jsonl is unreadable. A bad line is reported on goal.json and is never removed. It may have been a retirement or an exclusion, so whatever would rest on the log is refused until it is fixed.',
  kinds: ['goal', 'snapshot'],
  aboutRecords: true,
  *check(context) {
    const { kind, goal, topic, document } = context;
    if (goal?.supersedes && goal.supersedes === (goal.declaredVersion ?? goal.id)) {
      yield {
        span: document.span(['supersedes']),
        message: `${goal.supersedes} supersedes itself, so this does not say what came before it.`,
      };
    }
    if (kind !== 'goal' || !topic) return;
    for (const line of topic.log.unreadable) {
      const log = topic.log.document ?? document;
      yield {
        span: document.span(['version']),
        message: `goals/lineage.jsonl, ${log.describe(line)}`,
        fixes: hasConflict(log.text)
          ? topicCommandFix(context, 'Merge the two branches of this topic', 'merge')
          : [],
        related: [{ key: topic.paths.log, range: log.range(line.span), message: 'The line that is skipped' }],
      };
    }
  },
});
