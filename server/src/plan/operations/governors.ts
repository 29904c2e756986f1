import { basename } from 'node:path';
import { byCodePoint, stringOf } from '../../base/json/values';
import { discoverIn, discoverRoots } from '../../base/store/discovery';
import { POLICY_NAME } from '../../base/store/layout';
import { fileOperation, type Outcome } from '../../core/operation';
import { aText, optional } from '../../core/parameters';
import { planStatusInWords, reviewFindingInWords, reviewVerdictInWords } from '../../protocol/headlines';
import type { GovernorSummary, PlanSummary, WorkSummary } from '../../protocol/results';
import { unreadableBecause } from '../harnery/approval';
import { Governor, unlessDamaged } from '../harnery/governor';
import { governorStep, workStep } from '../harnery/next-step';
import { planSummary } from '../harnery/summary';
import { workBelow } from '../harnery/work-state';

function workList(governor: Governor): GovernorSummary['work'] {
  const plans = governor.planIds();
  const roots = governor
    .workIds()
    .filter(
      (id) =>
        id === governor.object(governor.intentPath).root_work_id ||
        plans.some((plan) => id.startsWith(`${plan}-`)),
    );
  const found = new Map(
    roots.flatMap((root) => [...(unlessDamaged(() => workBelow(governor, [root])) ?? [])]),
  );
  const root = governor.activeRoot() ?? '';
  const active = found.has(root) ? workBelow(governor, [root]) : new Map();
  const isIdle = !governor.isRunning();

  return [...found]
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([id, work]) => ({
      id,
      title: work.title,
      state: work.state,
      next_action: work.action,
      reason: work.reason ?? null,
      next: (isIdle && active.has(id) && workStep(governor, id, work)?.next) || null,
      path: work.path,
    }));
}

function governorSummary(governor: Governor): GovernorSummary {
  const isUnplanned = governor.planIds().length === 0 && !governor.isRunning();

  return {
    governor: governor.folder,
    name: governor.name,
    title: stringOf(unlessDamaged(() => governor.object(governor.intentPath))?.title) ?? '',
    project: governor.project,
    unreadable: unreadableBecause(governor) ?? null,
    next: isUnplanned ? (unlessDamaged(() => governorStep(governor).next) ?? null) : null,
    plans: governor.planIds().map((id) => planSummary(governor, id)),
    work: unlessDamaged(() => workList(governor)) ?? [],
  };
}

function planLines(plan: PlanSummary, isLatest: boolean): string[] {
  const { id, cause, blockers, review_findings: said, next, next_note: note } = plan;
  const step = isLatest ? [next && `next: ${next}`, note] : [];
  return [
    `  ${id}  ${planStatusInWords(plan)}`,
    ...[
      cause,
      ...blockers,
      ...plan.review_verdicts.map(reviewVerdictInWords),
      ...said.map(reviewFindingInWords),
      ...step,
    ]
      .filter(Boolean)
      .map((line) => `      ${line}`),
  ];
}

function workLines({ id, state, reason, next }: WorkSummary): string[] {
  const details = [reason, next && `next: ${next}`].filter(Boolean);
  return [`  work ${id}  ${state}`, ...details.map((line) => `      ${line}`)];
}

export const governors = fileOperation({
  summary: "list governors, each plan's status and next step, and the state of their work",
  command: { name: 'plan list', example: '' },
  scope: 'reads files',
  parameters: { folder: optional(aText('where to look', '[dir]', { names: 'path' })) },
  async prepare(
    workspace,
    { folder },
  ): Promise<Outcome<{ governors: GovernorSummary[]; policies: string[] }>> {
    const below = folder ?? (workspace.choices.roots.length > 0 ? undefined : workspace.cwd);
    const discovery = await (below === undefined ? discoverRoots(workspace) : discoverIn(workspace, [below]));
    const found = discovery.governors.map((each) => governorSummary(new Governor(workspace, each)));
    const report = found.flatMap(({ governor, unreadable: fault, next, plans, work }) => [
      governor,
      ...(next ? [`  next: ${next}`] : []),
      ...(fault ? [`  unreadable: ${fault}`] : []),
      ...plans.flatMap((plan) => planLines(plan, plan === plans.at(-1))),
      ...work.flatMap(workLines),
    ]);
    const policies = discovery.candidates.filter(
      (path) => basename(path) === POLICY_NAME && !path.includes('.harnery'),
    );
    return {
      result: { governors: found, policies },
      report: report.length > 0 ? report : ['No governors here.'],
    };
  },
});
