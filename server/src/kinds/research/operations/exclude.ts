import type { Outcome } from '../../../core/operation';
import { aText, optional } from '../../../core/parameters';
import { sentences } from '../../../core/sections';
import { FINDINGS } from '../../../goal/common-parameters';
import { unreadableWarnings } from '../../../goal/reports/checks';
import { requireContent, requireCurrent } from '../../../goal/require';
import type { Status } from '../../../protocol/results';
import { count } from '../../../protocol/text';
import { exclusionsOf, withExclusions, withoutExclusions, type Exclusions } from '../exclusions';
import { countsLines, excludedSection } from '../membership-text';
import { researchOperation } from '../operation';
import { planMembershipRecords } from '../recording';
import { ANYWHERE, requireFinding } from '../require';
import { statusOf } from '../rows';
import type { Topic } from '../topic';

function changeExclusions(
  topic: Topic,
  happened: string,
  change: (exclusions: Exclusions) => Exclusions,
): Outcome<Status> {
  const version = requireCurrent(topic);
  const goal = requireContent(topic, version);
  const exclusions = change(exclusionsOf(topic, version));
  const { membership, changes, warnings } = planMembershipRecords(topic, { goal, exclusions });
  const result = statusOf(topic, version, membership);
  return {
    result,
    summary: sentences(`${happened} in ${topic.name}`, ...countsLines(membership)),
    report: [
      `${topic.name}: ${topic.lineage.label(version)}`,
      ...countsLines(membership),
      ...excludedSection(topic, exclusions),
    ],
    warnings: [...warnings, ...unreadableWarnings(topic, result.unreadable)],
    changes,
  };
}

export const exclude = researchOperation({
  summary: 'leave findings out of the current version and those after it',
  command: { name: 'exclude', example: 'my-topic finding-cost-tariffs.json --reason "Another region"' },
  editorCommand: 'exclude',
  scope: 'writes topic',
  records: true,
  parameters: {
    findings: FINDINGS,
    reason: optional(aText('why; it is shown wherever the exclusion is', '--reason <text>')),
  },
  prepare: (topic, { findings: names, reason }) =>
    changeExclusions(topic, `Excluded ${count(names.length, 'finding')}`, (exclusions) =>
      withExclusions(
        topic,
        exclusions,
        names.map((name) => [requireFinding(topic, name).id, reason?.trim() || undefined]),
      ),
    ),
});

export const include = researchOperation({
  summary: 'lift exclusions',
  command: { name: 'include', example: 'my-topic finding-cost-tariffs.json' },
  editorCommand: 'include',
  scope: 'writes topic',
  records: true,
  parameters: { findings: FINDINGS },
  // An exclusion can outlive its finding, and must still be possible to lift.
  prepare: (topic, { findings: names }) =>
    changeExclusions(topic, `Included ${count(names.length, 'finding')}`, (exclusions) =>
      withoutExclusions(
        topic,
        exclusions,
        names.map((name) => (exclusions.has(name) ? name : requireFinding(topic, name, ANYWHERE).id)),
      ),
    ),
});
