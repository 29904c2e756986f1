// One plan of a governor as an operator sees it. It is here because approval rests on the rules.
import { JsonDocument } from '../../base/json/document';
import { isObject, objectOf, stringOf } from '../../base/json/values';
import { asDocument } from '../../base/store/files';
import { problemsOf } from '../../core/diagnose';
import type { PlanSummary } from '../../protocol/results';
import { lastEvent } from '../events';
import { planFileOf } from '../file';
import { blockersAround, unreadableBecause } from './approval';
import { unlessDamaged, type Governor } from './governor';
import { nextStep } from './next-step';
import { reviewFindingsOf, reviewVerdictsOf, roundsOf } from './rounds';

function blockersOf(governor: Governor, id: string, path: string): string[] {
  const { workspace } = governor;
  const document = workspace.files.readSaved(path, asDocument) ?? new JsonDocument('');
  const around = blockersAround(governor, id, objectOf(document.value)).filter(({ at }) => !at);
  const context = planFileOf(workspace, path, document);
  const { damage } = context.analysis.context;
  return [
    ...around.map(({ message }) => message),
    ...problemsOf(context, 'error').map(({ message }) => message),
    ...(damage ? [`Its context is unreadable: ${damage}`] : []),
  ];
}

function readPlanSummary(
  governor: Governor,
  id: string,
  proposal: string | null,
): Omit<PlanSummary, 'id' | 'folder' | 'proposal'> {
  const { status, event } = governor.status(id);
  const blockers = status === 'proposed' && proposal ? blockersOf(governor, id, proposal) : [];
  const rounds = unlessDamaged(() => roundsOf(governor, id)) ?? [];
  const { next, note } = unlessDamaged(() => nextStep(governor, id, blockers.length === 0)) ?? {
    next: null,
    note: '',
  };
  const readable = unreadableBecause(governor) === undefined;
  return {
    status,
    reason: stringOf(status === 'proposed' ? rounds.at(-1)?.plan?.rationale : event?.reason) ?? '',
    cause: stringOf(lastEvent(governor.planEvents(id), 'plan.failed', 'plan.attention')?.reason) ?? null,
    running: status === 'interrupted' && governor.isRunning(),
    next: readable ? next : null,
    next_note: readable ? note : 'The governor is unreadable.',
    approvable: status === 'proposed' ? blockers.length === 0 : null,
    blockers,
    replaceable: status === 'proposed' && !isObject(governor.policy().review),
    rounds: rounds.map(({ plan }) => plan !== undefined),
    review_findings: unlessDamaged(() => reviewFindingsOf(governor, id)) ?? [],
    review_verdicts: unlessDamaged(() => reviewVerdictsOf(governor, id)) ?? [],
  };
}

export function planSummary(governor: Governor, id: string): PlanSummary {
  const path = governor.planFile(id, 'proposal.json');
  const proposal = governor.workspace.files.exists(path) ? path : null;
  const unread = {
    status: 'unreadable',
    reason: '',
    cause: null,
    running: false,
    next: null,
    next_note: '',
    approvable: null,
    blockers: [],
    replaceable: false,
    rounds: [],
    review_findings: [],
    review_verdicts: [],
  };
  return {
    id,
    folder: governor.planFolder(id),
    proposal,
    ...(unlessDamaged(() => readPlanSummary(governor, id, proposal)) ?? unread),
  };
}
