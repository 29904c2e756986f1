import type { Workspace } from '../../base/store/workspace';
import { listKeptCopies, type KeptCopy } from '../../base/write/discarded';
import { fileOperation, type Outcome } from '../../core/operation';
import { listed, shorten } from '../../protocol/text';
import { readGoal, statementOf } from '../goal';

/** Two copies of one goal are often kept in the same second. */
function summaryOf(workspace: Workspace, { path }: KeptCopy): string {
  const document = workspace.readFromDisk(path);
  const goal = document && readGoal(document);

  return goal ? `${goal.id} ${shorten(statementOf(goal), 60)} (${listed(goal.dimensions)})` : '';
}

export const keptCopies = fileOperation({
  summary: 'list the copies that were kept of drafts and files before they were replaced, newest first',
  command: { name: 'kept', example: '' },
  editorCommand: 'showKeptCopies',
  scope: 'reads files',
  parameters: {},
  prepare(workspace): Outcome<{ copies: (KeptCopy & { summary: string })[] }> {
    const copies = listKeptCopies(workspace).map((copy) => ({
      ...copy,
      summary: summaryOf(workspace, copy),
    }));
    const lines = copies.flatMap(({ at, of, summary, path }) => [
      `${at}  ${of}  ${summary}`.trim(),
      `  ${path}`,
    ]);

    return { result: { copies }, report: lines.length > 0 ? lines : ['No copy has been kept.'] };
  },
});
