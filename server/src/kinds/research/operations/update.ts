import { dirname } from 'node:path';
import { remove, revise } from '../../../base/json/edits';
import { stringOf } from '../../../base/json/values';
import { type Change, type PlannedChanges, planWrite } from '../../../base/write/changes';
import type { Outcome } from '../../../core/operation';
import { aFlag, type Arguments, aText, optional } from '../../../core/parameters';
import { UNLOCK } from '../../../goal/common-parameters';
import { requireMinted } from '../../../goal/file';
import type { Goal } from '../../../goal/goal';
import { checksOf } from '../../../goal/kind';
import type { LogEvent } from '../../../goal/log';
import { openChecks } from '../../../goal/proof/easing-history';
import { planSnapshot } from '../../../goal/record-changes';
import { openChecksSection, unreadableWarnings } from '../../../goal/reports/checks';
import { deltaFileOf, discardRun, processOf, runOf, saveRun, unfinishedRun } from '../../../goal/run-record';
import { deltaPlan } from '../../../plan/drafts';
import { planNewPlanFile } from '../../../plan/require';
import type { CheckState } from '../../../protocol/proof';
import { Refusal } from '../../../protocol/refusal';
import type { UpdateResult } from '../../../protocol/results';
import { quoteForShell } from '../../../protocol/shell-word';
import { count } from '../../../protocol/text';
import { isResearch } from '../claims';
import type { Membership } from '../corpus';
import { type Finding, VERIFICATION } from '../finding';
import { harnessLine } from '../harness';
import { membershipStatusesIn } from '../membership';
import { countsLines, deltaSections } from '../membership-text';
import { researchOperation } from '../operation';
import { idsIn, newDuringRun, planOrigins, unsureOriginWarnings } from '../origins';
import { eventsForReplacedVerification, planMembershipRecords } from '../recording';
import { requireCorpus, requireSavedText } from '../require';
import { statusOf } from '../rows';
import type { Topic } from '../topic';
import { hasWork, nextStepLines, reusedInWords, workInWords } from '../update-text';

function planDeltaFile(
  topic: Topic,
  goal: Goal,
  { stale, gap_dimensions: gap }: Membership,
  open: CheckState[],
  file: string,
): PlannedChanges {
  const assertions = checksOf(goal).map(({ assertion }) => assertion);
  const delta = {
    topic: topic.name,
    version: goal.id,
    statement: stringOf(goal.content.goal_statement) ?? '',
    assertions,
    gap,
    stale,
    checks: open,
  };
  return planNewPlanFile(topic.workspace, file, (context) => deltaPlan(delta, context));
}

const PARAMETERS = {
  plan: optional(aText('also write the delta as a plan', '--plan <file>', { names: 'path' })),
  beginRun: aFlag('a researcher is about to be started'),
  regate: aFlag(
    'clear the dates of stale findings, since the harness skips a dated one; the log keeps each',
    '--regate',
  ),
  unlock: UNLOCK,
};

function planClearedDates(
  topic: Topic,
  dated: readonly Finding[],
  version: string,
): { events: LogEvent[]; changes: Change[] } {
  const files = dated.map((finding) => ({
    finding,
    path: topic.pathOf(finding),
    document: requireSavedText(topic, topic.pathOf(finding), finding),
  }));
  return {
    events: files.flatMap(({ finding, document }) =>
      eventsForReplacedVerification(topic, version, finding, document),
    ),
    changes: files.flatMap(({ path, document }) =>
      planWrite(
        path,
        document,
        revise(document, (current) => remove(current, [...VERIFICATION, 'attempted_at'])).source,
      ),
    ),
  };
}

function refuseSecondRun({ workspace, folder }: Topic): void {
  const going = runOf(workspace, deltaFileOf(folder));
  const pid = going && processOf(workspace, going);
  if (going && pid !== undefined) {
    throw new Refusal(
      `A research run is already going in this topic (process ${pid}). If it is not, finish it with: goalpost update --finish ${quoteForShell(going.deltaFile)}`,
      'locked',
    );
  }
}

function prepare(topic: Topic, args: Arguments<typeof PARAMETERS>): Outcome<UpdateResult> {
  const { workspace, folder } = topic;
  const goal = requireMinted(topic);

  const corpus = requireCorpus(topic, topic.recorded);
  if (args.beginRun) refuseSecondRun(topic);

  const earlier = unfinishedRun(workspace, folder);
  const { ofRun: withoutOrigin, unsure } = earlier
    ? newDuringRun(topic, corpus, earlier)
    : { ofRun: [], unsure: [] };
  const isStaleMember = (finding: Finding): boolean =>
    membershipStatusesIn(topic, goal.id)?.(finding) === 'reverify';
  const dated = corpus.findings.filter(
    (finding) => finding.attempted !== undefined && isStaleMember(finding),
  );
  const toClear = args.regate ? dated.filter((finding) => !withoutOrigin.includes(finding)) : [];
  const cleared = planClearedDates(topic, toClear, goal.id);
  const { membership, ...record } = planMembershipRecords(topic, { goal, events: cleared.events });

  const open = openChecks(topic, goal);
  const line = harnessLine(topic, goal, membership, open);
  const result: UpdateResult = {
    ...statusOf(topic, goal.id, membership),
    harness_command: line,
    to_regate: line === null || args.regate ? [] : dated.map(({ id }) => id),
    directory: topic.config ? dirname(topic.config.path) : folder,
    open_checks: open.map(({ id }) => id),
    stamped: withoutOrigin.map(({ id }) => id),
  };
  const beginsRun = hasWork(result) && args.beginRun;
  const planned =
    hasWork(result) && args.plan !== undefined
      ? planDeltaFile(topic, goal, membership, open, args.plan)
      : undefined;

  const finished = earlier
    ? [
        `Finished an interrupted run: ${count(withoutOrigin.length, 'finding')} stamped with ${earlier.version}.`,
      ]
    : [];
  return {
    result,
    summary: [...finished, workInWords(result, isResearch(topic, goal))].join(' '),
    report: [
      `${topic.name}: ${topic.lineage.label(goal.id)}`,
      ...countsLines(membership),
      ...finished,
      ...openChecksSection(open),
      ...deltaSections(corpus, membership),
      '',
      ...(isResearch(topic, goal) ? [`${reusedInWords(result)} with no new work.`] : []),
      ...nextStepLines(topic, result, args.beginRun),
      ...(planned ? [`Plan: ${args.plan}`] : []),
    ],
    warnings: [
      ...unsureOriginWarnings(unsure),
      ...record.warnings,
      ...(planned?.warnings ?? []),
      ...unreadableWarnings(topic, result.unreadable),
    ],
    changes: [
      ...(earlier ? planOrigins(topic, withoutOrigin, earlier.version) : []),
      // A researcher may edit the goal, and new findings will name this version.
      ...(beginsRun ? planSnapshot(topic, goal) : []),
      ...record.changes,
      ...cleared.changes,
      ...(planned?.changes ?? []),
    ],
    afterCommit() {
      if (earlier) discardRun(workspace, earlier);
      if (!beginsRun) return;
      const { gap_dimensions, stale, open_checks } = result;
      saveRun(
        workspace,
        { topic: folder, version: goal.id, gap_dimensions, stale, open_checks },
        idsIn(topic),
      );
      result.delta_file = deltaFileOf(folder);
    },
  };
}

export const update = researchOperation({
  summary: 'print the delta, or the steps that a task has left, and run the command after -- on it',
  command: {
    name: 'update',
    example: 'my-topic -- ./research.sh',
    judgesPlans: true,
    ownFlags: {
      '--finish <delta-file>': 'stamp and record after a run that could not be finished',
      '--exec <command...>': 'the same as --, for PowerShell',
    },
  },
  editorCommand: 'update',
  scope: 'writes topic',
  records: true,
  parameters: PARAMETERS,
  prepare,
});
