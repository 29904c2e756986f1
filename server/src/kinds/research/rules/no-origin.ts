import { objectOf, stringOf } from '../../../base/json/values';
import { topicCommandFix } from '../../../core/rule';
import { linkOf } from '../../../goal/history';
import { isMember } from '../../../protocol/results';
import { researchRule } from '../file';
import type { Finding } from '../finding';
import { membershipStatusesIn, recordedMembership } from '../membership';
import type { Topic } from '../topic';

/** The version that was current when a finding appeared, if that was after one had been minted. */
function likelyOrigin(topic: Topic, finding: Finding, created: number): string | undefined {
  const { lineage, log } = topic;
  const step = lineage.currentStep;
  if (!step?.revision) return undefined;
  const listed = topic.derive('listed', () => {
    const record = recordedMembership(topic, step.version);
    return record && new Set(record.members.map((id) => topic.currentId(id)));
  });
  const times = topic.derive(
    'mint times',
    () =>
      new Map(log.events.flatMap((entry) => (entry.event === 'minted' ? [[linkOf(entry), entry.at]] : []))),
  );
  const byDate = lineage.steps.findLast(
    (each) => Date.parse(times.get(linkOf(each)) ?? each.revision?.date ?? '') < created,
  )?.version;
  const isUnlisted =
    listed &&
    !listed.has(finding.id) &&
    isMember(membershipStatusesIn(topic, step.version)?.(finding) ?? 'outside');
  return isUnlisted ? step.version : byDate;
}

export default researchRule({
  code: 'finding/no-origin',
  severity: 'info',
  explanation:
    "The finding has no `gathered_under`, though it appeared after a version was minted: it was created later, or the current version's members file lacks it.",
  fix: 'Stamp it with the version that was current then.',
  kinds: ['finding'],
  *check(context) {
    const { finding, topic, place, document, key } = context;
    if (!finding || finding.gatheredUnder !== undefined || !topic || place !== 'findings') return;
    const under = likelyOrigin(topic, finding, Date.parse(stringOf(objectOf(document.value).created) ?? ''));
    if (under) {
      yield {
        span: document.span(['extensions', 'harness']),
        message: `This finding has no origin, and appeared under ${under}. \`goalpost stamp\` records that.`,
        fixes: topicCommandFix(context, `Stamp it with ${under}`, 'stamp', { findings: [key], under }),
      };
    }
  },
});
