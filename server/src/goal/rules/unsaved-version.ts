import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';

export default goalRule({
  code: 'lineage/unsaved-version',
  severity: 'info',
  explanation:
    'The current version has a stamp, a members file or findings gathered under it, but goal.json is its only copy. One edit in place would lose it.',
  fix: 'Save a snapshot.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(context) {
    const { goal, topic, document } = context;
    if (!goal || topic?.lineage.current !== goal.id || topic.snapshots.get(goal.id)) return;
    if (
      !goal.declaredVersion &&
      !topic.recorded.includes(goal.id) &&
      !topic.gatheredVersions().includes(goal.id)
    ) {
      return;
    }
    yield {
      span: document.span(['version']),
      message: `${goal.id} is in use, and this file is its only copy. Save a snapshot so that an edit cannot lose it.`,
      fixes: topicCommandFix(context, 'Save a snapshot', 'saveSnapshot'),
    };
  },
});
