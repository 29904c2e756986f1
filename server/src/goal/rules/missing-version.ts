import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';

export default goalRule({
  code: 'lineage/missing-version',
  severity: 'warning',
  explanation:
    'A `supersedes`, a members file or the log names an earlier version that has no snapshot, so nothing shows what it asked for.',
  fix: 'Recover, which looks among the kept copies and in git. If the version is gone for good, retiring it ends this warning.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(context) {
    const { topic, goal, document } = context;
    if (!topic) return;
    const { lineage } = topic;
    const missing = topic.derive('missing', () =>
      lineage.versions.filter(
        (version) =>
          !topic.snapshots.get(version) &&
          !lineage.isRetired(version) &&
          (version !== lineage.current || topic.saved?.id !== version),
      ),
    );
    for (const version of missing) {
      yield {
        span: document.span([goal?.supersedes === version ? 'supersedes' : 'version']),
        message: `The earlier version ${version} has no snapshot in goals/.`,
        fixes: topicCommandFix(context, `Recover ${version}`, 'recover'),
      };
    }
  },
});
