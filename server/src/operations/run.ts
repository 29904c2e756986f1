import type { ArgumentsOf, Done, OperationName, ResultOf, RunOptions } from '../shared/operations';
import { printable } from '../shared/text';
import { basisOf, stillHolds } from '../workspace/basis';
import { commit, type WriteOpenFile } from '../workspace/commit';
import { statOf } from '../workspace/disk';
import { refuseIfLocked, withLock } from '../workspace/lock';
import { topicFolderAbove } from '../workspace/recognise';
import { Refusal } from '../shared/refusal';
import { indexedTopic } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';
import { OPERATIONS } from './all';
import type { Operation, Outcome } from './operation';

function folderOf(workspace: Workspace, args: object): string {
  const path = 'topic' in args && typeof args.topic === 'string' ? args.topic : '';
  const folder =
    statOf(path) || workspace.files.open.has(path) ? topicFolderAbove(workspace, path) : undefined;
  if (folder === undefined)
    throw new Refusal(
      `${path} is not in a topic: no folder there holds a goal.json that is a research goal.`,
    );
  return folder;
}

/** Reads, computes a change set and commits it. Throws a Refusal where it must not go ahead. */
export async function run<Name extends OperationName>(
  workspace: Workspace,
  name: Name,
  args: ArgumentsOf<Name>,
  { dryRun = false, basis, writeOpen }: RunOptions & { writeOpen?: WriteOpenFile } = {},
): Promise<Done<ResultOf<Name>>> {
  const finish = async ({
    result,
    report,
    warnings = [],
    changes = [],
    afterCommit,
  }: Outcome<Name>): Promise<Done<ResultOf<Name>>> => {
    if (!dryRun) {
      await commit(workspace, changes, writeOpen);
      afterCommit?.();
    }
    const listed = changes.map((change) => ({
      action: change.action,
      path: change.path,
      ...(change.action === 'move' && { to: change.to }),
    }));
    return { result, report: report.map(printable), warnings: warnings.map(printable), changes: listed };
  };
  if ('preview' in args && args.preview && !dryRun) throw new Refusal('A preview can only be a dry run.');
  const operation: Operation<Name> = OPERATIONS[name];
  if (operation.scope === 'files') return finish(await operation.plan(workspace, args));
  const folder = folderOf(workspace, args);
  if (operation.scope === 'reads topic')
    return finish(await operation.plan(await indexedTopic(workspace, folder), args));

  const write = async (): Promise<Done<ResultOf<Name>>> => {
    // A watcher may not have reported yet, and what is written must rest on what is there now.
    workspace.reload();
    const topic = await indexedTopic(workspace, folder);
    if (basis !== undefined && !stillHolds(topic, basis))
      throw new Refusal(
        'The topic has changed since the preview, so nothing was written. Try again to see a new one.',
      );
    const previewed = dryRun ? { basis: basisOf(topic) } : {};
    return { ...(await finish(await operation.plan(topic, args))), ...previewed };
  };
  if (!dryRun) return withLock(folder, workspace.now(), write);
  refuseIfLocked(folder, workspace.now());
  return write();
}
