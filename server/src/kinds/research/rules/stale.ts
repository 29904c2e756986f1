import { topicCommandFix } from '../../../core/rule';
import { researchRule } from '../file';
import { attemptedAt, VERIFICATION } from '../finding';
import { freshnessInWords } from '../freshness';
import { membershipStatusesIn } from '../membership';

export default researchRule({
  code: 'finding/stale',
  severity: 'info',
  explanation:
    'The finding serves the current version and is due to be verified again. It is shown only while the file is open; `goalpost status` lists them all.',
  fix: 'Record a verification.',
  kinds: ['finding'],
  *check(context) {
    const { finding, topic, document, editor, place } = context;
    if (!editor || place !== 'findings' || !finding || !topic?.corpus) return;

    const { corpus, lineage } = topic;
    if (!lineage.current || membershipStatusesIn(topic, lineage.current)?.(finding) !== 'reverify') return;
    if (!corpus.isStale(finding)) return;
    // An unreadable date has its own diagnostic.
    if (finding.attempted === undefined && attemptedAt(document.value) !== undefined) return;
    yield {
      span: document.span([...VERIFICATION, 'attempted_at']),
      message: `This finding is ${freshnessInWords(finding, corpus.freshness, corpus.now)}.`,
      fixes: topicCommandFix(context, 'Record a verification', 'recordVerification', {
        finding: context.key,
      }),
    };
  },
});
