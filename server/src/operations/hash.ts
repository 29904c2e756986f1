import { readGoal } from '../goal/goal';
import { planId } from '../plan/plan';
import { readDocument } from '../workspace/disk';
import { recognise } from '../workspace/recognise';
import { Refusal } from '../shared/refusal';
import type { Workspace } from '../workspace/workspace';

export function hash(workspace: Workspace, path: string): string {
  const document = readDocument(path);
  if (!document) throw new Refusal(`${path} does not exist.`);
  const [fault] = document.faults;
  if (fault) throw new Refusal(`${path} has no id: ${document.describe(fault)}`);
  const kind = recognise(workspace, path, document, true);
  const id =
    kind === 'plan'
      ? planId(document)
      : kind === 'goal' || kind === 'snapshot'
        ? readGoal(document)?.id
        : undefined;
  if (id === undefined) throw new Refusal(`${path} has no id: it holds neither a goal nor a plan.`);
  return id;
}
