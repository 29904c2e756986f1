import { dirname } from 'node:path';
import type { Membership } from '../goal/corpus';
import { checksOf, TOPIC_NAME, type Goal } from '../goal/goal';
import { stringOf } from '../json/values';
import { deltaPlan } from '../plan/drafts';
import type { ArgumentsOf } from '../shared/operations';
import type { UpdateResult } from '../shared/results';
import { count } from '../shared/text';
import { selectionOfText } from '../workspace/membership';
import { saveRun } from '../workspace/run-record';
import type { Topic } from '../workspace/topic';
import { creatingPlan } from './new-plan';
import type { Outcome } from './operation';
import { recordMembership, snapshotting, type Recording } from './recording';
import { countsLine, deltaSections, statusOf, unreadableWarnings } from './reports';
import { requireCorpus, requireMinted } from './require';

function planning(
  topic: Topic,
  goal: Goal,
  { stale, gap_dimensions: gap }: Membership,
  file: string,
): Recording {
  const assertions = checksOf(goal).map(({ assertion }) => assertion);
  const delta = {
    topic: topic.name,
    version: goal.id,
    statement: stringOf(goal.content.goal_statement) ?? '',
    assertions,
    gap,
    stale,
  };
  return creatingPlan(topic.workspace, file, (context) => deltaPlan(delta, context));
}

function namesAndIds(topic: Topic): string[] {
  return [topic.index, ...topic.shelves].flatMap(({ entries = [] }) =>
    entries.flatMap(({ name, finding }) => (finding ? [name, finding.id] : [name])),
  );
}

export function update(topic: Topic, { plan, beginRun }: ArgumentsOf<'update'>): Outcome<'update'> {
  const goal = requireMinted(topic);
  const corpus = requireCorpus(topic, topic.recorded);
  const membership = corpus.membership(selectionOfText(topic, goal));
  const { members, stale, gap_dimensions } = membership;
  const open = stale.length + gap_dimensions.length > 0;
  const record = recordMembership(topic, goal.id, membership);
  const planned = open && plan !== undefined ? planning(topic, goal, membership, plan) : undefined;
  // The name goes into a line that another program reads, so only one that the harness allows will do.
  const harness = TOPIC_NAME.test(topic.name) ? topic.config : undefined;
  const result: UpdateResult = {
    ...statusOf(topic, goal.id, membership),
    harness_command: harness ? `/start --topic ${topic.name} --update` : null,
    directory: topic.config ? dirname(topic.config.path) : topic.folder,
  };
  const next = !open
    ? ['Nothing to research or re-verify.']
    : result.harness_command
      ? [`To run it, type into Claude Code: ${result.harness_command}`]
      : [];
  return {
    result,
    report: [
      `${topic.name}: ${topic.lineage.label(goal.id)}`,
      countsLine(membership),
      ...deltaSections(corpus, membership),
      '',
      `${count(members.length - stale.length, 'finding')} reused with no new work.`,
      ...next,
      ...(planned ? [`Plan: ${plan}`] : []),
    ],
    warnings: [...record.warnings, ...(planned?.warnings ?? []), ...unreadableWarnings(topic, result)],
    // A researcher may edit the goal, and new findings will name this version.
    changes: [
      ...(open && beginRun ? snapshotting(topic, goal) : []),
      ...record.changes,
      ...(planned?.changes ?? []),
    ],
    afterCommit() {
      if (open && beginRun)
        result.delta_file = saveRun({
          topic: topic.folder,
          version: goal.id,
          gap_dimensions,
          stale,
          known: namesAndIds(topic),
        });
    },
  };
}
