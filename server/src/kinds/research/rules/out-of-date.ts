import { topicCommandFix } from '../../../core/rule';
import { researchRule } from '../file';
import { readMembership } from '../members-file';
import { membershipBlocker, selectionOf } from '../membership';

const NOUNS = {
  members: 'members',
  stale: 'stale findings',
  excluded: 'exclusions',
  gap_dimensions: 'gaps',
} as const;

export default researchRule({
  code: 'members/out-of-date',
  severity: 'warning',
  explanation:
    "The current version's members file differs from membership computed now. The harness trusts the file however old it is, so a run would miss work.",
  fix: 'Update Research.',
  kinds: ['members'],
  *check(context) {
    const { topic, named, document } = context;
    const selection =
      topic?.lineage.current === named && !membershipBlocker(topic, named)
        ? selectionOf(topic, named)
        : undefined;
    const corpus = selection && topic?.corpus;
    if (!corpus) return;
    const recorded = readMembership(document);
    const now = corpus.membership(selection);
    const keys = (['members', 'stale', 'excluded', 'gap_dimensions'] as const).filter(
      (key) => !corpus.sameFindings(recorded[key], now[key]),
    );
    const parts = keys.map(
      (key) =>
        `${recorded[key].length} ${NOUNS[key]} recorded, ${recorded[key].length === now[key].length ? 'but different ones' : now[key].length} now`,
    );
    if (keys[0]) {
      yield {
        span: document.keySpan([keys[0]]),
        message: `This record is out of date: ${parts.join('; ')}.`,
        fixes: topicCommandFix(context, 'Update Research', 'update'),
      };
    }
  },
});
