// What the working tree has done to a topic that an append-only history forbids.
import { basename, join } from 'node:path';
import { contentDigest } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import type { JsonPath } from '../../base/json/values';
import type { Kind } from '../../base/store/layout';
import type { Diagnostic } from '../../core/diagnose';
import type { Description } from '../../core/rule';
import { exclusionOf } from '../../kinds/research/exclusions';
import { GATHERED_UNDER, type Finding } from '../../kinds/research/finding';
import { membershipStatusesIn } from '../../kinds/research/membership';
import type { Topic } from '../../kinds/research/topic';
import { isClearedTask } from '../../kinds/task/finishing';
import { isMember } from '../../protocol/results';
import { count, quote, shorten } from '../../protocol/text';
import { lostLines } from '../log';
import { receiptsOf } from '../proof/receipts';
import {
  findingRemoved,
  logRewritten,
  membersRemoved,
  originRewritten,
  receiptChanged,
  snapshotChanged,
  versionReplaced,
} from '../rules/history';
import { contentOf } from '../versions';
import type { TopicPair } from './since';

export interface HistoryViolation {
  path: string;
  kind: Kind;
  document: JsonDocument;
  diagnostic: Diagnostic;
}

type Found = [Description, Kind, path: string, message: string, token?: JsonPath];

function* ofRecords(then: Topic, now: Topic, ref: string): Generator<Found> {
  const fate = (path: string): string => (now.workspace.files.exists(path) ? 'changed' : 'removed');
  const digestAt = ({ workspace }: Topic, path: string): string | undefined => {
    const document = workspace.files.peek(path);
    return document && contentDigest(document);
  };
  const isSame = (old: string, path: string): boolean => digestAt(then, old) === digestAt(now, path);
  // Fixing a record that was already damaged breaks no promise, and nor does white space.
  for (const { named, path: old } of then.snapshots.values()) {
    const path = now.paths.snapshot(named);
    if (then.hasSnapshot(named) && !isSame(old, path)) {
      yield [snapshotChanged, 'snapshot', path, `The snapshot of ${named} was ${fate(path)} since ${ref}.`];
    }
  }
  for (const { path: old, fault, version } of receiptsOf(then)) {
    const path = join(now.paths.proofs, basename(old));
    if (!fault && !isSame(old, path)) {
      yield [receiptChanged, 'receipt', path, `This receipt of ${version} was ${fate(path)} since ${ref}.`];
    }
  }
  for (const version of then.recorded.filter((each) => !now.recorded.includes(each))) {
    yield [
      membersRemoved,
      'members',
      now.paths.members(version),
      `The members file of ${version} was removed since ${ref}.`,
    ];
  }
  const lost = lostLines(then.log.document?.text ?? '', now.log.document?.text ?? '');
  if (lost.length > 0) {
    yield [
      logRewritten,
      'goal',
      now.paths.log,
      `${count(lost.length, 'line')} of the log changed or went since ${ref}, the first being ${shorten(lost[0] ?? '', 120)}`,
    ];
  }
  const goal = then.saved;
  if (
    goal &&
    (goal.declaredVersion ?? goal.id) === goal.id &&
    now.saved?.id !== goal.id &&
    !now.hasSnapshot(goal.id)
  ) {
    yield [
      versionReplaced,
      'goal',
      now.paths.goal,
      `This was ${goal.id} at ${ref}, and that version has no snapshot.`,
      ['version'],
    ];
  }
}

/** A version that the records no longer show is still live: deleting it retires nothing. */
function liveVersionOf(then: Topic, now: Topic, finding: Finding): string | undefined {
  const serves = (topic: Topic, version: string): boolean =>
    !now.lineage.isRetired(version) &&
    !exclusionOf(topic, version, finding.id) &&
    isMember(membershipStatusesIn(topic, version)?.(finding) ?? 'outside');
  return (
    now.lineage.versions.findLast((version) => serves(now, version)) ??
    then.lineage.versions.findLast((version) => !contentOf(now, version) && serves(then, version))
  );
}

function* ofFindings(then: Topic, now: Topic, ref: string): Generator<Found> {
  for (const finding of then.everyFinding) {
    // A finding that was renamed or archived is followed by its id.
    const moved = now.locate(finding.id);
    const origin = finding.gatheredUnder;
    const live = moved || !now.corpus ? undefined : liveVersionOf(then, now, finding);
    if (live) {
      yield [
        findingRemoved,
        'finding',
        now.pathOf(finding),
        `${quote(finding.title)} served the live version ${live}, and was removed since ${ref}.`,
      ];
    }
    if (moved && origin !== undefined && moved.finding.gatheredUnder !== origin) {
      yield [
        originRewritten,
        'finding',
        moved.path,
        `"gathered_under" was ${origin} at ${ref}, and must never change.`,
        GATHERED_UNDER,
      ];
    }
  }
}

export function historyViolationsIn({ then, now }: TopicPair, ref: string): HistoryViolation[] {
  if (!then || isClearedTask({ then, now })) return [];
  return [...ofRecords(then, now, ref), ...ofFindings(then, now, ref)].map(
    ([{ code, severity }, kind, path, message, token]) => {
      const document = now.workspace.files.peek(path) ?? new JsonDocument('');
      return {
        path,
        kind,
        document,
        diagnostic: { code, severity, message, span: token ? document.span(token) : { start: 0, end: 0 } },
      };
    },
  );
}
