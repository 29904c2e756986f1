import type { Outcome } from '../../../core/operation';
import { aFlag, aText, optional } from '../../../core/parameters';
import { section } from '../../../core/sections';
import { UNLOCK } from '../../../goal/common-parameters';
import type { Goal } from '../../../goal/goal';
import { openChecks } from '../../../goal/proof/easing-history';
import { lastKnown } from '../../../goal/proof/verdict';
import { openChecksSection, unreadableWarnings } from '../../../goal/reports/checks';
import { requireContent, requireCurrent } from '../../../goal/require';
import { deltaFileOf, discardRun, runOf, workOfPerson, type RunRecord } from '../../../goal/run-record';
import type { CheckState } from '../../../protocol/proof';
import { Refusal } from '../../../protocol/refusal';
import type { RunResult } from '../../../protocol/results';
import { count, listed } from '../../../protocol/text';
import { isResearch } from '../claims';
import type { Corpus, Membership } from '../corpus';
import type { Finding } from '../finding';
import { countsLines, deltaSections } from '../membership-text';
import { researchOperation } from '../operation';
import { newDuringRun, planOrigins, unsureOriginWarnings } from '../origins';
import { planMembershipRecords } from '../recording';
import { requireCorpus } from '../require';
import { linkIn, statusOf, titleIn } from '../rows';
import type { Topic } from '../topic';

function requireRun({ workspace, folder }: Topic, deltaFile = deltaFileOf(folder)): RunRecord {
  const record = runOf(workspace, deltaFile);
  if (!record || (record.topic !== folder && deltaFile !== deltaFileOf(folder))) {
    throw new Refusal(`${deltaFile} is not the delta file of an unfinished run in this topic.`);
  }
  return record;
}

/** Work is closed only by being done: a finding that merely stopped being a stale member does not count. */
function closedBy(
  topic: Topic,
  corpus: Corpus,
  goal: Goal,
  begun: RunRecord,
  { members }: Membership,
  byPerson: readonly string[],
): RunResult['closed'] {
  const served = new Set(corpus.without(members, byPerson).map((id) => corpus.find(id)?.dimension));
  const isReverified = (id: string): boolean => {
    const { finding } = topic.locate(id) ?? {};
    return finding !== undefined && (finding.verdict === 'falsified' || !corpus.isStale(finding));
  };
  return {
    gap_dimensions: begun.gap_dimensions.filter((dimension) => served.has(dimension)),
    stale: corpus.without(begun.stale, byPerson).filter(isReverified),
    checks: lastKnown(topic, goal)
      .checks.filter(({ id, status }) => status === 'met' && begun.open_checks.includes(id))
      .map(({ id }) => id),
  };
}

function endingInWords({ interrupted, failure }: RunResult): string {
  if (interrupted) return 'The run was interrupted.';
  return failure === null ? 'The run has ended.' : `The run failed: ${failure}`;
}

function runInWords({ interrupted, failure }: RunResult): string {
  if (interrupted) return 'an interrupted run';
  return failure === null ? 'the run' : 'a failed run';
}

/** What has become of a run's work. */
interface Ending {
  begun: RunRecord;
  goal: Goal;
  corpus: Corpus;
  result: RunResult;
  added: Finding[];
  open: CheckState[];
}

function tallyLines(topic: Topic, { goal, result }: Ending): string[] {
  const { closed, stale, gap_dimensions: gaps, open_checks: open, by_person: byPerson } = result;
  const tally = isResearch(topic, goal)
    ? `Closed: ${count(closed.gap_dimensions.length, 'gap')} and ${closed.stale.length} stale. Still open: ${count(gaps.length, 'gap')} and ${stale.length} stale.`
    : `Still open: ${count(open.length, 'check')}.`;
  const notCounted = `Not counted as the run's: ${count(byPerson.length, 'finding')} that you added or verified meanwhile.`;

  return byPerson.length > 0 ? [tally, notCounted] : [tally];
}

function reportOf(topic: Topic, ending: Ending): string[] {
  const { begun, corpus, result, added, open } = ending;
  const { closed } = result;

  return [
    `${topic.name}: ${topic.lineage.label(result.version)}, after ${runInWords(result)}`,
    ...countsLines(result),
    ...tallyLines(topic, ending),
    ...section('Gaps closed', closed.gap_dimensions),
    ...section('No longer to re-verify', closed.stale, titleIn(topic)),
    ...section(
      `New since the run began, whoever added them; stamped with ${begun.version}`,
      added,
      ({ title }) => title,
    ),
    ...section('Checks now met', closed.checks),
    ...openChecksSection(open),
    ...deltaSections(corpus, result),
  ];
}

function warningsOf(topic: Topic, { begun, goal, corpus, result }: Ending): string[] {
  const hasMoved = goal.id !== begun.version || topic.saved?.id !== goal.id;
  const vanished = corpus.without(begun.stale, [
    ...result.closed.stale,
    ...result.stale,
    ...result.by_person,
  ]);

  return [
    hasMoved &&
      `The goal changed during the run. New findings are stamped with ${begun.version}, under which it began.`,
    vanished.length > 0 && `Not re-verified, and no longer members: ${listed(vanished.map(titleIn(topic)))}.`,
  ].filter((warning) => warning !== false);
}

export const finishRun = researchOperation({
  summary:
    'after a research run, however it ended: stamp what is new, record membership, and say what closed',
  scope: 'writes topic',
  records: true,
  parameters: {
    deltaFile: optional(aText("the run's delta file", undefined, { names: 'path' })),
    interrupted: aFlag('the researcher was stopped by a signal'),
    failure: optional(aText('why the researcher failed')),
    unlock: UNLOCK,
    rows: aFlag('return titles and paths too'),
  },
  prepare(topic, { deltaFile, interrupted = false, failure, rows }): Outcome<RunResult> {
    const begun = requireRun(topic, deltaFile);
    const goal = requireContent(topic, requireCurrent(topic));
    const corpus = requireCorpus(topic, topic.recorded);
    const { ofRun: added, unsure } = newDuringRun(topic, corpus, begun);
    const { membership, ...record } = planMembershipRecords(topic, { goal });
    const byPerson = [...new Set(workOfPerson(topic.workspace, begun.deltaFile))];
    const closed = closedBy(topic, corpus, goal, begun, membership, byPerson);
    const open = openChecks(topic, goal);
    const result = {
      ...statusOf(topic, goal.id, membership),
      open_checks: open.map(({ id }) => id),
      interrupted,
      failure: failure ?? null,
      by_person: byPerson,
      stamped: added.map(({ id }) => id),
      closed,
      ...(rows && {
        rows: {
          added: added.map(({ id }) => linkIn(topic)(id)),
          're-verified': closed.stale.map(linkIn(topic)),
        },
      }),
    };
    const ending = { begun, goal, corpus, result, added, open };

    return {
      result,
      summary: [endingInWords(result), ...tallyLines(topic, ending)].join(' '),
      report: reportOf(topic, ending),
      warnings: [
        ...warningsOf(topic, ending),
        ...unsureOriginWarnings(unsure),
        ...record.warnings,
        ...unreadableWarnings(topic, result.unreadable),
      ],
      changes: [...planOrigins(topic, added, begun.version), ...record.changes],
      afterCommit: () => discardRun(topic.workspace, begun),
    };
  },
});
