// The one way in, for every front.
import { stringOf, type JsonObject } from '../json/values';
import type { Attention, Done } from '../protocol/operations';
import { Refusal } from '../protocol/refusal';
import { printable, quote } from '../protocol/text';
import { basisOf, stillHolds } from '../research/preview-token';
import { upkeep } from '../research/recording';
import { requireTopic } from '../research/require';
import { unfinishedRun } from '../research/run-record';
import type { Topic } from '../research/topic';
import { topicAt, wholeTopic } from '../research/topics';
import { Layout } from '../store/layout';
import type { Workspace } from '../store/workspace';
import { commit, type Commit } from '../write/commit';
import { keepDiscarded } from '../write/discarded';
import { refuseIfLocked, withLock } from '../write/lock';
import { inTurn } from '../write/queue';
import { DEFINITIONS, type ArgumentsOf, type OperationName, type ResultOf } from './all';
import type { Operation, Outcome, TopicOperation } from './operation';
import { validated } from './parameters';

export interface Front extends Attention {
  basis?: string | undefined;
  /** Called at once after a commit, with the files whose buffers should now show what is on disk. */
  showSaved?: (paths: string[]) => Promise<void>;
}

export type Ran<Result> = Done<Result> & Pick<Outcome<Result>, 'failed' | 'notes' | 'print'>;

async function carriedOut<Result>(
  workspace: Workspace,
  outcome: Outcome<Result>,
  { dryRun, showSaved }: Front,
  guards: Pick<Commit, 'inputs' | 'beforeEach'> = {},
): Promise<Ran<Result>> {
  const {
    result,
    summary = '',
    report = summary ? [summary] : [],
    warnings = [],
    changes = [],
    absorbs,
    failed,
    notes,
    print,
  } = outcome;
  if (!dryRun) {
    for (const each of outcome.discarded ?? []) keepDiscarded(workspace, each);
    commit(workspace, { changes, absorbs, ...guards });
    outcome.afterCommit?.();
    const replaced = changes.flatMap(({ action, path }) => (action === 'move' ? [] : [path]));
    await showSaved?.([...new Set([replaced, absorbs ?? []].flat())]);
  }
  return {
    result,
    summary: printable(summary),
    report: report.map(printable),
    warnings: warnings.map(printable),
    changes: changes.map((change) => ({
      action: change.action,
      path: change.path,
      ...(change.action === 'move' && { to: change.to }),
    })),
    failed,
    notes,
    print,
  };
}

export async function writeTopic(
  workspace: Workspace,
  folder: string,
  plan: TopicOperation['plan'],
  args: JsonObject,
  front: Front,
): Promise<Ran<unknown>> {
  const { dryRun, basis } = front;
  const write = async (beforeEach?: () => void): Promise<Ran<unknown>> => {
    // A watcher may not have reported yet, and what is written must rest on what is there now.
    workspace.reload();
    const topic = await wholeTopic(workspace, folder);
    if (basis !== undefined && !stillHolds(topic, basis))
      throw new Refusal(
        'The topic has changed since the preview, so nothing was written. Try again to see a new one.',
        'changed',
      );
    const inputs = new Map([
      [topic.paths.goal, topic.savedText?.source],
      [topic.paths.log, topic.log.document?.source],
    ]);
    const previewed = dryRun ? { basis: basisOf(topic) } : {};
    const ran = await carriedOut(workspace, await plan(topic, args, front), front, { inputs, beforeEach });
    // Reading what was written keeps a copy of it.
    topicAt(workspace, folder);
    return { ...ran, ...previewed };
  };
  return inTurn(workspace, folder, () => {
    workspace.changed(new Layout(folder).run);
    const run = unfinishedRun(workspace, folder);
    const ended = run && { began: run.began, unlock: args.unlock === true };
    if (!dryRun) return withLock(workspace, folder, ended, write);
    refuseIfLocked(workspace, folder, ended);
    return write();
  });
}

function keptUp<Result>(topic: Topic, outcome: Outcome<Result>): Outcome<Result> {
  const { changes, warnings } = upkeep(topic);
  return {
    ...outcome,
    changes: [...changes, ...(outcome.changes ?? [])],
    warnings: [...(outcome.warnings ?? []), ...warnings],
  };
}

async function runDefinition(
  workspace: Workspace,
  operation: Operation,
  given: unknown,
  front: Front,
): Promise<Ran<unknown>> {
  const args = validated(operation.parameters, given, workspace.cwd);
  if (args.preview && !front.dryRun) throw new Refusal('A preview can only be a dry run.', 'usage');
  if (operation.scope === 'reads files' || operation.scope === 'writes files') {
    if (operation.scope === 'writes files') workspace.reload();
    return carriedOut(workspace, await operation.plan(workspace, args, front), front);
  }
  const onTopic = operation as TopicOperation;
  const folder = await requireTopic(workspace, stringOf(args.topic));
  const write = (plan: TopicOperation['plan']): Promise<Ran<unknown>> =>
    writeTopic(
      workspace,
      folder,
      onTopic.records ? plan : async (topic, ...rest) => keptUp(topic, await plan(topic, ...rest)),
      args,
      front,
    );
  if (onTopic.scope === 'writes topic') return write(onTopic.plan);
  if (onTopic.scope === 'writes topic last') workspace.reload();
  const outcome = await onTopic.plan(await wholeTopic(workspace, folder), args, front);
  return outcome.underLock ? write(outcome.underLock) : carriedOut(workspace, outcome, front);
}

/** Validates the arguments, reads, computes a change set and commits it. Throws a Refusal where it must not go ahead. */
export async function run<Name extends OperationName>(
  workspace: Workspace,
  name: Name,
  args: ArgumentsOf<Name> | object,
  front: Front = {},
): Promise<Ran<ResultOf<Name>>> {
  const operation = DEFINITIONS.get(name);
  if (!operation) throw new Refusal(`There is no operation called ${quote(String(name))}.`, 'usage');
  return (await runDefinition(workspace, operation, args, front)) as Ran<ResultOf<Name>>;
}
