// The changes that several operations share: a members file with its mirror, a snapshot, a log line.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JsonDocument } from '../../base/json/document';
import { byCodePoint, objectOf } from '../../base/json/values';
import { planMoves, planWrite, type PlannedChanges } from '../../base/write/changes';
import type { Goal } from '../../goal/goal';
import type { LogEvent } from '../../goal/log';
import { planLogLines } from '../../goal/record-changes';
import { refuseUnsavedInputs, requireLog } from '../../goal/require';
import { contentOf } from '../../goal/versions';
import { Refusal } from '../../protocol/refusal';
import { selectionWith } from './claims';
import { Corpus, type Membership } from './corpus';
import { exclusionEvents, exclusionsOf, type Exclusions } from './exclusions';
import { verificationOf, type Finding } from './finding';
import { outdatedHarnessFiles } from './harness';
import { entryOf } from './index-entry';
import { membersText, readMembership } from './members-file';
import { requireCorpus } from './require';
import { planResearchIndex } from './research-index';
import type { Topic } from './topic';

/** What a change set makes of files in findings/, by name: another text, or undefined for none. */
export type FindingEdits = ReadonlyMap<string, JsonDocument | undefined>;

export interface ToRecord {
  edits?: FindingEdits;
  goal: Goal;
  exclusions?: Exclusions;
  /** Lines for the log, ahead of those that the exclusions need. */
  events?: readonly LogEvent[];
}

/** Brings a version's members file, the index and the log up to date, in that order. */
export function planMembershipRecords(
  topic: Topic,
  { goal, exclusions = exclusionsOf(topic, goal.id), events = [], edits = new Map() }: ToRecord,
): PlannedChanges & { membership: Membership } {
  const { workspace, paths } = topic;
  const before = requireCorpus(topic, topic.recorded);
  const edited = [...edits].flatMap(([name, document]) =>
    document ? [entryOf(name, document, 0, false)] : [],
  );
  const entries = [...(topic.entries ?? []).filter(({ name }) => !edits.has(name)), ...edited].sort((a, b) =>
    byCodePoint(a.name, b.name),
  );
  const corpus =
    edits.size === 0
      ? before
      : new Corpus(
          entries.flatMap(({ finding }) => finding ?? []),
          before.freshness,
          before.now,
        );
  requireLog(topic);
  refuseUnsavedInputs(topic);
  const membership = corpus.membership(
    edited.length > 0
      ? { dimensions: goal.dimensions, excluded: [...exclusions.keys()] }
      : selectionWith(topic, goal, [...exclusions.keys()]),
  );
  // A goal with no dimensions, such as a task, has no members to record.
  if (goal.dimensions.length === 0) return { membership, changes: planLogLines(topic, events), warnings: [] };

  const old = workspace.files.peek(paths.members(goal.id));
  if (!isDeepStrictEqual(old && readMembership(old).excluded, topic.membersFile(goal.id)?.excluded)) {
    throw new Refusal('The members file is being rewritten. Try again.', 'changed');
  }
  // Rewriting a file that is true would only give two branches something to conflict over.
  const isTrue =
    old && objectOf(old.value).generated !== undefined && isDeepStrictEqual(readMembership(old), membership);
  const index = planResearchIndex(topic, entries, goal.id, membership);
  return {
    membership,
    changes: [
      ...(isTrue
        ? []
        : planWrite(paths.members(goal.id), old, membersText(goal.id, membership, workspace.now(), old))),
      ...index.changes,
      ...planLogLines(topic, [...events, ...exclusionEvents(topic, goal.id, exclusions)]),
    ],
    warnings: index.warnings,
  };
}

/** The same for the current version, after a change to findings. A topic with no such records gets none. */
export function planRefreshedRecords(
  topic: Topic,
  edits: FindingEdits,
  events: readonly LogEvent[] = [],
): PlannedChanges {
  const goal = contentOf(topic, topic.lineage.current ?? '');
  const hasRecords = topic.recorded.length > 0 || topic.workspace.files.exists(topic.paths.index);
  const { changes, warnings } =
    goal && hasRecords
      ? planMembershipRecords(topic, { goal, edits, events })
      : { changes: planLogLines(topic, events), warnings: [] };
  return { changes, warnings: [...warnings, ...(edits.size > 0 ? outdatedHarnessFiles(topic) : [])] };
}

/** Moves a finding into findings/, with the records that then count it. */
export function planMoveIntoFindings(
  topic: Topic,
  path: string,
  { document, fileRevision }: { document: JsonDocument; fileRevision: number },
): PlannedChanges & { to: string } {
  const moves = planMoves(topic.workspace, [{ path, fileRevision }], topic.paths.findings);
  const to = moves[0]?.to ?? path;
  const { changes, warnings } = planRefreshedRecords(topic, new Map([[basename(to), document]]));
  return { to, warnings, changes: [...changes, ...moves] };
}

/** For a write that does not record membership itself. It never stands in that write's way, and adds nothing to the log. */
export function planUpkeep(topic: Topic): PlannedChanges {
  try {
    const { changes, warnings } = topic.recorded.includes(topic.lineage.current ?? '')
      ? planRefreshedRecords(topic, new Map())
      : { changes: [], warnings: [] };
    return { changes: changes.filter(({ path }) => path !== topic.paths.log), warnings };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { changes: [], warnings: [`The members file and the index were not refreshed. ${error.message}`] };
  }
}

/** The log's line for a verification that is about to be replaced, unless a run that was cut off wrote it. */
export function eventsForReplacedVerification(
  topic: Topic,
  version: string,
  { id }: Finding,
  document: JsonDocument,
): LogEvent[] {
  const replaced = verificationOf(document.value);
  const last = topic.derive(
    'replaced',
    () =>
      new Map(
        topic.log.events.flatMap((entry) =>
          entry.event === 'reverified' ? [[entry.finding, entry.replaced]] : [],
        ),
      ),
  );
  return replaced === undefined || isDeepStrictEqual(last.get(id), replaced)
    ? []
    : [{ event: 'reverified', version, finding: id, replaced }];
}
