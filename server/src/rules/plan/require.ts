import { Refusal } from '../../protocol/refusal';
import { recognise } from '../../store/recognise';
import type { Workspace } from '../../store/workspace';
import { planSubject, type SubjectOf } from '../context/context';

/** A plan that is half typed is let through only where `evenBroken`. */
export function requirePlan(workspace: Workspace, file: string, evenBroken = false): SubjectOf<'plan'> {
  const open = workspace.files.open.get(file);
  const document = open?.document ?? workspace.files.peek(file);
  if (!document) throw new Refusal(`${file} does not exist.`);
  const [fault] = document.faults;
  if (fault && (!evenBroken || fault.kind !== 'syntax'))
    throw new Refusal(`${file} cannot be read: ${document.describe(fault)}`);
  if ((open?.kind ?? recognise(workspace, file, document, true)) !== 'plan')
    throw new Refusal(`${file} is not a plan: it has no "decision" and "work".`);
  return planSubject(workspace, file, document);
}
