// The one way in, for every adapter.
import pLimit from 'p-limit';
import { type JsonObject, stringOf } from '../base/json/values';
import { Layout } from '../base/store/layout';
import type { Workspace } from '../base/store/workspace';
import { commit, type Commit } from '../base/write/commit';
import { keepDiscarded } from '../base/write/discarded';
import { refuseIfLocked, withLock } from '../base/write/lock';
import { type Outcome, runsCommands } from '../core/operation';
import { validateArguments } from '../core/parameters';
import { reportLines } from '../core/report-text';
import type { GoalFolder } from '../goal/goal-folder';
import { findingsIn } from '../goal/kind';
import { requireTopic } from '../goal/nearby';
import type { LockedOutcome, Operation, TopicOperation } from '../goal/operation';
import { matchesPreview, previewTokenOf } from '../goal/preview-token';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { unfinishedRun } from '../goal/run-record';
import { loadTopic, topicAt } from '../goal/topics';
import { keepCurrentVersion } from '../goal/versions';
import { runningAgent } from '../guard/agents/all';
import type { Done, RunControls } from '../protocol/operations';
import { Refusal } from '../protocol/refusal';
import { escapeForTerminal, quote } from '../protocol/text';
import { type ArgumentsOf, DEFINITIONS, type OperationName, type ResultOf } from './operations/all';

export interface CallerOptions extends RunControls {
  previewToken?: string | undefined;
  /** Called at once after a commit, with the files whose buffers should now show what is on disk. */
  showSaved?: (paths: string[]) => Promise<void>;
}

export type CompletedRun<Result> = Done<Result> & Pick<Outcome<Result>, 'failed' | 'notes' | 'print'>;

async function carryOut<Result>(
  workspace: Workspace,
  outcome: Outcome<Result>,
  { dryRun, showSaved }: CallerOptions,
  guards: Pick<Commit, 'inputs' | 'beforeEach'> = {},
): Promise<CompletedRun<Result>> {
  const {
    result,
    summary = '',
    screen,
    report = screen ? reportLines(screen) : [summary].filter(Boolean),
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
    summary: escapeForTerminal(summary),
    report: report.map(escapeForTerminal),
    screen,
    warnings: warnings.map(escapeForTerminal),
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

async function openTopic(workspace: Workspace, folder: string, operation: Operation): Promise<GoalFolder> {
  const topic = await (runsCommands(operation) ? loadTopic : loadTopicWithEvidence)(workspace, folder);
  keepCurrentVersion(topic);
  return topic;
}

async function writeTopic(
  workspace: Workspace,
  folder: string,
  operation: Operation,
  prepare: TopicOperation['prepare'],
  args: JsonObject,
  caller: CallerOptions,
): Promise<CompletedRun<unknown>> {
  const { dryRun, previewToken } = caller;
  const write = async (beforeEach?: () => void): Promise<CompletedRun<unknown>> => {
    // A watcher may not have reported yet, and what is written must rest on what is there now.
    workspace.reload();
    const topic = await openTopic(workspace, folder, operation);
    if (previewToken !== undefined && !matchesPreview(topic, previewToken)) {
      throw new Refusal(
        'The topic has changed since the preview, so nothing was written. Try again to see a new one.',
        'changed',
      );
    }
    const inputs = new Map([
      [topic.paths.goal, topic.savedText?.source],
      [topic.paths.log, topic.log.document?.source],
    ]);
    const previewed = dryRun ? { previewToken: previewTokenOf(topic) } : {};
    const outcome = await prepare(topic, args, caller);
    const ran = await carryOut(workspace, outcome, caller, { inputs, beforeEach });
    keepCurrentVersion(topicAt(workspace, folder));
    return { ...ran, ...previewed };
  };
  const enqueue = workspace.writeQueues.get(folder) ?? pLimit(1);
  workspace.writeQueues.set(folder, enqueue);
  return enqueue(() => {
    workspace.changed(new Layout(folder).run);
    const run = unfinishedRun(workspace, folder);
    const ended = run && { began: run.began, unlock: args.unlock === true };
    if (!dryRun) return withLock(workspace, folder, { run: ended }, write);
    refuseIfLocked(workspace, folder, ended);
    return write();
  });
}

/** Adds to a write the changes that keep the members file and the index up to date. */
function withUpkeep(prepare: TopicOperation['prepare']): TopicOperation['prepare'] {
  return async (topic, args, controls) => {
    const outcome = await prepare(topic, args, controls);
    const { changes, warnings } = findingsIn(topic)?.planUpkeep() ?? { changes: [], warnings: [] };
    return {
      ...outcome,
      changes: [...changes, ...(outcome.changes ?? [])],
      warnings: [...(outcome.warnings ?? []), ...warnings],
    };
  };
}

async function runDefinition(
  workspace: Workspace,
  operation: Operation,
  given: unknown,
  caller: CallerOptions,
): Promise<CompletedRun<unknown>> {
  const args = validateArguments(operation.parameters, given, workspace.cwd);
  if (args.preview && !caller.dryRun) throw new Refusal('A preview can only be a dry run.', 'usage');
  if (operation.scope === 'reads files' || operation.scope === 'writes files') {
    if (operation.scope === 'writes files') workspace.reload();
    const outcome: LockedOutcome<unknown> = await operation.prepare(workspace, args, caller);
    const { topicToLock, underLock } = outcome;
    return topicToLock && underLock
      ? writeTopic(workspace, topicToLock, operation, underLock, args, caller)
      : carryOut(workspace, outcome, caller);
  }
  const onTopic = operation as TopicOperation;
  const folder = await requireTopic(workspace, stringOf(args.topic));
  const write = (prepare: TopicOperation['prepare']): Promise<CompletedRun<unknown>> =>
    writeTopic(workspace, folder, operation, onTopic.records ? prepare : withUpkeep(prepare), args, caller);
  if (onTopic.scope === 'writes topic') return write(onTopic.prepare);
  if (onTopic.scope === 'writes topic last') workspace.reload();
  const outcome: LockedOutcome<unknown> = await onTopic.prepare(
    await openTopic(workspace, folder, operation),
    args,
    caller,
  );
  return outcome.underLock ? write(outcome.underLock) : carryOut(workspace, outcome, caller);
}

/** Validates the arguments, reads, computes a change set and commits it. Throws a Refusal where it must not go ahead. */
export async function run<Name extends OperationName>(
  workspace: Workspace,
  name: Name,
  args: ArgumentsOf<Name> | object,
  caller: CallerOptions = {},
): Promise<CompletedRun<ResultOf<Name>>> {
  workspace.agent ??= runningAgent(workspace.host);
  const operation = DEFINITIONS.get(name);
  if (!operation) throw new Refusal(`There is no operation called ${quote(String(name))}.`, 'usage');
  return (await runDefinition(workspace, operation, args, caller)) as CompletedRun<ResultOf<Name>>;
}
