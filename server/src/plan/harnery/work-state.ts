// Worked out from attempts, proofs and leases, as Harnery does. Its `work.reconciled` events can be stale.
import { dirname, join } from 'node:path';
import { arrayOf, numberOf, objectOf, stringOf, stringsOf, type JsonObject } from '../../base/json/values';
import { asDocument } from '../../base/store/files';
import { listed, shorten } from '../../protocol/text';
import type { Work } from '../context';
import { lastEvent, lastRuling, succeeded } from '../events';
import { unlessDamaged, type Governor } from './governor';

const UNCHARGED = ['environment', 'upstream', 'decision'];

type WorkStatus = Omit<Work, 'title' | 'path'>;

function classOf(governor: Governor, attempt: JsonObject): string | undefined {
  const cause = stringOf(
    objectOf(governor.optional(governor.runFile(stringOf(attempt.run_id) ?? '', 'proof.json'))?.run).class,
  );
  return UNCHARGED.find((each) => each === cause);
}

function outcomeOfAttempt(proof: JsonObject | undefined): string {
  if (!proof) return 'was cut off, and left no result.';

  const error = stringOf(objectOf(proof.run).error);
  if (error !== undefined) return `failed: ${shorten(error, 500)}`;

  const unmet = arrayOf(objectOf(proof.acceptance).criteria)
    .map(objectOf)
    .filter(({ status }) => status !== 'satisfied')
    .flatMap(({ statement }) => stringOf(statement) ?? []);
  return unmet.length > 0 ? `did not show: ${listed(unmet, 3)}` : 'failed.';
}

/** A retry takes its team from the last attempt's proof, so it has none if that attempt left none, or had none. */
function hasLostTeam(proof: JsonObject | undefined): boolean {
  return !proof || /specialist .* is not configured/.test(stringOf(objectOf(proof.run).error) ?? '');
}

function namesSpecialist({ workspace }: Governor, intent: JsonObject): boolean {
  const script = stringOf(objectOf(intent.workflow).path);
  return (
    script !== undefined && /\bspecialist\b/.test(workspace.files.readSaved(script, asDocument)?.text ?? '')
  );
}

function blocked(
  governor: Governor,
  intent: JsonObject,
  all: JsonObject[],
  current: JsonObject[],
): WorkStatus {
  const causes = current.map((attempt) => classOf(governor, attempt));
  const charged = all.filter((attempt) => classOf(governor, attempt) === undefined).length;
  const inARow = causes.length - 1 - causes.lastIndexOf(undefined);
  const last = causes.at(-1);
  const isFinal =
    charged >= (numberOf(intent.max_attempts) ?? 3) ||
    (last === 'upstream' ? inARow >= (numberOf(intent.max_uncharged_attempts) ?? 3) : last !== undefined);
  const proof = governor.optional(governor.runFile(stringOf(current.at(-1)?.run_id) ?? '', 'proof.json'));
  return {
    state: 'blocked',
    action: isFinal ? 'none' : 'retry',
    reason: `Attempt ${all.length} ${outcomeOfAttempt(proof)}`,
    retryLacksTeam: hasLostTeam(proof) && namesSpecialist(governor, intent),
  };
}

function workStatusOf(governor: Governor, id: string, intent: JsonObject): WorkStatus {
  const events = governor.workEvents(id);
  const ruling = lastRuling(events);
  if (ruling && ruling.event !== 'work.reopened') {
    return { state: ruling.event === 'work.accepted' ? 'succeeded' : 'cancelled', action: 'none' };
  }
  if (
    !stringsOf(intent.dependencies).every((other) =>
      unlessDamaged(() => succeeded(governor.workEvents(other))),
    )
  ) {
    return { state: 'waiting', action: 'wait_for_dependencies' };
  }
  const running = { state: 'running', action: 'wait_for_run' };
  if (governor.isLeased(join(dirname(governor.workPath(id)), 'lease.json'))) return running;
  const attemptsIn = (some: JsonObject[]): JsonObject[] =>
    some.filter(({ event }) => event === 'attempt.started');
  const current = attemptsIn(events.slice(ruling ? events.indexOf(ruling) : 0));
  const run = stringOf(current.at(-1)?.run_id);
  if (run === undefined) return { state: 'ready', action: 'run' };
  const proof = governor.optional(governor.runFile(run, 'proof.json'));
  const { unsatisfied, unknown } = objectOf(objectOf(proof?.acceptance).summary);
  if (objectOf(proof?.run).status === 'succeeded' && unsatisfied === 0 && unknown === 0) {
    return { state: 'in_review', action: 'review' };
  }
  const parked = proof ? undefined : lastEvent(governor.transcript(run), 'run.parked', 'run.resume');
  if (parked?.event === 'run.parked') {
    const approval = stringOf(parked.approval_id) ?? '';
    return {
      state: 'awaiting_approval',
      action: governor.isDecided(approval) ? 'resume' : 'resolve_approval',
      approval,
    };
  }
  return !proof && governor.isLeased(governor.runFile(run, 'resume.lock'))
    ? running
    : blocked(governor, intent, attemptsIn(events), current);
}

export function workOf(governor: Governor, id: string): Work & { dependencies: string[] } {
  const path = governor.workPath(id);
  const intent = governor.object(path);
  return {
    path,
    title: stringOf(intent.title) ?? '',
    ...workStatusOf(governor, id, intent),
    dependencies: stringsOf(intent.dependencies),
  };
}

/** Some work and all that it needs.  */
export function workBelow(governor: Governor, roots: readonly string[]): Map<string, Work> {
  const found = new Map<string, Work>();
  const ids = new Set(roots);
  for (const id of ids) {
    const work = workOf(governor, id);
    found.set(id, work);
    for (const dependency of work.dependencies) ids.add(dependency);
  }
  return found;
}
