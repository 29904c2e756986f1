import type { Outcome } from '../../core/operation';
import { stepsIn } from '../../protocol/proof';
import type { FullStatus, Status } from '../../protocol/results';
import { AT } from '../common-parameters';
import { emptyStatus } from '../findings';
import type { GoalFolder } from '../goal-folder';
import { baseOfAnyDraft, findingsIn, kindOf } from '../kind';
import { topicOperation } from '../operation';
import { openChecks } from '../proof/easing-history';
import { lastKnown } from '../proof/verdict';
import { openChecksSection, unreadableWarnings } from '../reports/checks';
import { requireContent, requireGoal, requireVersion } from '../require';
import { unfinishedInWords, unfinishedRun } from '../run-record';
import { headingOf } from '../summary';
import { contentOf } from '../versions';

function wordsFor(topic: GoalFolder, version: string, { draft_of: base, recorded }: Status): string {
  if (base) return `draft of ${base}`;
  if (recorded) return 'as recorded; its content is lost';
  return version === topic.lineage.current ? 'current' : 'superseded';
}

/** Of goal.json as the user sees it, or of the version named. */
function statusAt(topic: GoalFolder, at: string | undefined): Outcome<FullStatus> {
  const typed = at === undefined ? requireGoal(topic) : undefined;
  const version = typed?.id ?? requireVersion(topic, at ?? '');
  const members = findingsIn(topic)?.status(version, typed);
  // Only a record of its members can stand in for a version that is lost.
  const goal = typed ?? (members ? contentOf(topic, version) : requireContent(topic, version));
  const open = goal && (typed || version === topic.lineage.current) ? openChecks(topic, goal) : [];
  const decision = goal && lastKnown(topic, goal, !typed);

  const result = {
    ...(members?.fields ?? { ...emptyStatus(version), recorded_members: null, archived: [] }),
    draft_of: (typed && baseOfAnyDraft(topic, typed)) ?? null,
    ...headingOf(topic, goal, decision),
    verdict: decision?.verdict ?? 'unknown',
    open_checks: open.map(({ id }) => id),
    steps: decision && stepsIn(decision),
  };
  const run = unfinishedRun(topic.workspace, topic.folder);
  const warnings = [
    ...unreadableWarnings(topic, result.unreadable),
    ...(run ? [unfinishedInWords(run)] : []),
  ];
  if (!members) {
    return {
      result,
      warnings,
      screen: goal && decision && kindOf(topic, goal).report(topic, goal, decision),
    };
  }

  const heading = `${topic.name}: ${topic.lineage.label(version)}, ${wordsFor(topic, version, result)}`;
  return {
    result,
    warnings,
    report: [heading, ...members.counts, ...openChecksSection(open), ...members.sections],
  };
}

export const status = topicOperation({
  summary: "show how a task stands, or a research goal's membership as of now; it runs nothing",
  command: { name: 'status', example: 'reports/my-topic' },
  tool: {
    name: 'status',
    takes: ['topic'],
    description:
      "Show a goal's version, verdict and open work: open checks, dimensions with no finding, and stale findings.",
  },
  scope: 'reads topic',
  parameters: { at: AT },
  prepare: (topic, { at }) => statusAt(topic, at),
});
