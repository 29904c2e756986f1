import { topicOperation, type Outcome } from '../../core/operation';
import { taskLines } from '../../core/report-text';
import { section } from '../../core/sections';
import { exclusionsOf } from '../../kinds/research/exclusions';
import {
  exclusionsOfText,
  membershipOf,
  membershipOfText,
  recordedMembership,
} from '../../kinds/research/membership';
import {
  countsLines,
  deltaSections,
  excludedSection,
  unreadableWarnings,
} from '../../kinds/research/membership-text';
import { requireCorpus } from '../../kinds/research/require';
import { statusOf, titleIn } from '../../kinds/research/rows';
import type { Topic } from '../../kinds/research/topic';
import { taskReviewOf } from '../../kinds/task/review';
import { Refusal } from '../../protocol/refusal';
import type { FullStatus, Status } from '../../protocol/results';
import { count } from '../../protocol/text';
import { AT } from '../common-parameters';
import { taskOf } from '../goal';
import { baseOfDraft } from '../goal-state';
import { openChecks } from '../proof/easing-history';
import { lastKnown } from '../proof/verdict';
import { openChecksSection } from '../reports/checks';
import { requireGoal, requireVersion } from '../require';
import { unfinishedInWords, unfinishedRun } from '../run-record';
import { headingOf } from '../summary';
import { contentOf, lostInWords } from '../versions';

function wordsFor(topic: Topic, version: string, { draft_of: base, recorded }: Status): string {
  if (base) return `draft of ${base}`;
  if (recorded) return 'as recorded; its content is lost';
  return version === topic.lineage.current ? 'current' : 'superseded';
}

/** Of goal.json as the user sees it, or of the version named. */
function statusAt(topic: Topic, at: string | undefined): Outcome<FullStatus> {
  const goal = at === undefined ? requireGoal(topic) : undefined;
  if (goal?.dimensions.length === 0 && !taskOf(goal)) {
    throw new Refusal('goal.json is not a valid goal: it has no dimensions.');
  }
  const version = goal?.id ?? requireVersion(topic, at ?? '');
  const base = goal && baseOfDraft(topic.lineage, goal);
  const corpus = requireCorpus(topic, [version, base ?? version]);
  const known = goal ? membershipOfText(topic, corpus, goal) : membershipOf(topic, corpus, version);
  if (!known) throw new Refusal(`${lostInWords(topic, version)} No membership was recorded for it either.`);
  const then = recordedMembership(topic, version)?.members ?? null;
  const content = goal ?? contentOf(topic, version);
  const open = content && (goal || version === topic.lineage.current) ? openChecks(topic, content) : [];
  const decision = content && lastKnown(topic, content, !goal);
  const result = {
    ...statusOf(topic, version, known.membership),
    recorded: known.recorded,
    draft_of: base ?? null,
    recorded_members: then,
    archived: known.archived,
    ...headingOf(topic, content, decision),
    verdict: decision?.verdict ?? 'unknown',
    open_checks: open.map(({ id }) => id),
  };
  const differs = then && !goal && !corpus.sameFindings(then, result.members);
  const run = unfinishedRun(topic.workspace, topic.folder);
  const task = content && decision && taskReviewOf(topic, content, decision);
  return {
    result,
    report: task
      ? taskLines(task)
      : [
          `${topic.name}: ${topic.lineage.label(version)}, ${wordsFor(topic, version, result)}`,
          ...countsLines(result),
          ...(differs ? [`When it was last recorded it had ${count(then.length, 'member')}.`] : []),
          ...openChecksSection(open),
          ...deltaSections(corpus, result),
          ...section('Archived', known.archived, titleIn(topic)),
          ...excludedSection(topic, goal ? exclusionsOfText(topic, goal) : exclusionsOf(topic, version)),
        ],
    warnings: [...unreadableWarnings(topic, result), ...(run ? [unfinishedInWords(run)] : [])],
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
