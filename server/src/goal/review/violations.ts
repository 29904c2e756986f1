// What the working tree has done to a topic that an append-only history forbids.
import { basename, join } from 'node:path';
import { contentDigest } from '../../base/json/canonical';
import { JsonDocument } from '../../base/json/document';
import type { Kind } from '../../base/store/layout';
import type { Diagnostic } from '../../core/diagnose';
import { count, shorten } from '../../protocol/text';
import type { Violation } from '../findings';
import type { GoalFolder } from '../goal-folder';
import { findingsIn, type TopicPair } from '../kind';
import { lostLines } from '../log';
import { receiptsOf } from '../proof/receipts';
import { HISTORY } from '../rules/history';
import { isCleared } from './since';

export interface HistoryViolation {
  path: string;
  kind: Kind;
  document: JsonDocument;
  diagnostic: Diagnostic;
}

function* ofRecords(then: GoalFolder, now: GoalFolder, ref: string): Generator<Violation> {
  const fate = (path: string): string => (now.workspace.files.exists(path) ? 'changed' : 'removed');
  const digestAt = ({ workspace }: GoalFolder, path: string): string | undefined => {
    const document = workspace.files.peek(path);
    return document && contentDigest(document);
  };
  const isSame = (old: string, path: string): boolean => digestAt(then, old) === digestAt(now, path);
  // Fixing a record that was already damaged breaks no promise, and nor does white space.
  for (const { named, path: old } of then.snapshots.values()) {
    const path = now.paths.snapshot(named);
    if (then.hasSnapshot(named) && !isSame(old, path)) {
      yield [
        HISTORY.snapshotChanged,
        'snapshot',
        path,
        `The snapshot of ${named} was ${fate(path)} since ${ref}.`,
      ];
    }
  }
  for (const { path: old, fault, version } of receiptsOf(then)) {
    const path = join(now.paths.proofs, basename(old));
    if (!fault && !isSame(old, path)) {
      yield [
        HISTORY.receiptChanged,
        'receipt',
        path,
        `This receipt of ${version} was ${fate(path)} since ${ref}.`,
      ];
    }
  }
  for (const version of then.recorded.filter((each) => !now.recorded.includes(each))) {
    yield [
      HISTORY.membersRemoved,
      'members',
      now.paths.members(version),
      `The members file of ${version} was removed since ${ref}.`,
    ];
  }
  const lost = lostLines(then.log.document?.text ?? '', now.log.document?.text ?? '');
  if (lost.length > 0) {
    yield [
      HISTORY.logRewritten,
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
      HISTORY.versionReplaced,
      'goal',
      now.paths.goal,
      `This was ${goal.id} at ${ref}, and that version has no snapshot.`,
      ['version'],
    ];
  }
}

export function historyViolationsIn({ then, now }: TopicPair, ref: string): HistoryViolation[] {
  if (!then || isCleared({ then, now })) return [];
  return [...ofRecords(then, now, ref), ...(findingsIn(now)?.violationsSince(then, ref) ?? [])].map(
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
