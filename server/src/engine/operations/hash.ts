import { resolve } from 'node:path';
import { recognise } from '../../base/store/recognise';
import type { Workspace } from '../../base/store/workspace';
import { fileOperation, type Outcome } from '../../core/operation';
import { aList } from '../../core/parameters';
import { readGoal } from '../../goal/goal';
import { planId } from '../../plan/plan';
import { Refusal } from '../../protocol/refusal';

function idOfFile(workspace: Workspace, path: string): string {
  const document = workspace.files.peek(path);
  if (!document) throw new Refusal(`${path} does not exist.`);
  const [fault] = document.faults;
  if (fault) throw new Refusal(`${path} has no id: ${document.describe(fault)}`);
  const kind = recognise(workspace, path, document, true);
  const goalId = kind === 'goal' || kind === 'snapshot' ? readGoal(document)?.id : undefined;
  const id = kind === 'plan' ? planId(document) : goalId;
  if (id === undefined) throw new Refusal(`${path} has no id: it holds neither a goal nor a plan.`);
  return id;
}

export const hash = fileOperation({
  summary: 'print the gv id of each goal or plan',
  command: { name: 'hash', example: 'reports/my-topic/goal.json' },
  scope: 'reads files',
  parameters: { files: aList('goals or plans', '<files...>') },
  prepare(workspace, args): Outcome<{ files: { path: string; id: string }[] }> {
    const files = args.files.map((path) => ({ path, id: idOfFile(workspace, resolve(workspace.cwd, path)) }));
    return { result: { files }, report: files.map(({ id }) => id) };
  },
});
