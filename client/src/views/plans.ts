// The Plans view: governors, their plans and their work.
import { commands, workspace } from 'vscode';
import { ABOUT_HARN } from '../../../server/src/protocol/harn';
import {
  planStatusInWords,
  reviewFindingInWords,
  reviewVerdictInWords,
} from '../../../server/src/protocol/headlines';
import type { GovernorSummary, PlanSummary } from '../../../server/src/protocol/results';
import type { CommandArguments } from '../commands/given';
import type { Server } from '../server';
import { ServerTree, type TreeNode } from './tree';

const ICONS = new Map([
  ['applied', 'pass'],
  ['completed', 'pass-filled'],
  ['reopened', 'issue-reopened'],
  ['proposed', 'circle-large-outline'],
  ['attention', 'bell'],
  ['retry_requested', 'refresh'],
  ['rejected', 'circle-slash'],
  ['awaiting_approval', 'shield'],
  ['resumable', 'debug-continue'],
  ['interrupted', 'debug-pause'],
]);

function planNode(plan: PlanSummary, isLatest: boolean): TreeNode {
  const {
    id,
    folder,
    status,
    reason,
    cause,
    proposal,
    running,
    blockers,
    next,
    next_note: note,
    review_findings: findings,
    rounds,
  } = plan;
  const detail = (icon: string, label: string, description = ''): Omit<TreeNode, 'id'> => ({
    icon,
    label,
    description,
    tooltip: `${label}\n${description}`,
  });
  const details = [
    ...(next ? [commandNode('', next, { folder })] : []),
    ...(note ? [detail('info', note)] : []),
    ...(cause && cause !== reason ? [detail('error', cause)] : []),
    ...blockers.map((why) => detail('error', why)),
    ...plan.review_verdicts.map((each) => ({
      ...detail(
        'comment-discussion',
        each.rationale,
        `${each.specialist}, round ${each.round}, ${each.verdict}`,
      ),
      tooltip: reviewVerdictInWords(each),
    })),
    ...findings.map((finding) => ({
      ...detail(
        finding.severity === 'blocking' ? 'warning' : 'comment',
        finding.summary,
        `${finding.specialist}, round ${finding.round}, ${finding.severity}`,
      ),
      tooltip: reviewFindingInWords(finding),
    })),
  ].map((node, at) => ({ ...node, id: `${folder} ${at}` }));
  const isRefused = proposal === null && (cause !== null || rounds.includes(true));
  return {
    id: folder,
    label: id,
    description: [planStatusInWords(plan), status === 'proposed' ? '' : reason].filter(Boolean).join(' · '),
    tooltip: `${planStatusInWords(plan)}\n${reason}`,
    icon: running ? 'loading~spin' : (ICONS.get(status) ?? 'error'),
    given: { folder, ...(proposal && { file: proposal }) },
    ...(isRefused
      ? { context: 'refused', runs: 'openRefusedPlan' }
      : proposal && { context: 'plan', opens: proposal }),
    ...(details.length > 0 && { expanded: isLatest, children: () => details }),
  };
}

function commandNode(id: string, line: string, given: CommandArguments): TreeNode {
  return { id, label: line, tooltip: `${line}\n${ABOUT_HARN}`, icon: 'terminal', runs: 'nextStep', given };
}

function workNodes(governor: string, work: GovernorSummary['work']): TreeNode[] {
  const children = (): TreeNode[] =>
    work.map(({ id, title, state, reason, next, path }) => ({
      id: `${governor} ${id}`,
      label: title || id,
      description: [state.replace('_', ' '), reason].filter(Boolean).join(' · '),
      tooltip: [id, reason].filter(Boolean).join('\n'),
      opens: path,
      ...(next !== null && {
        expanded: true,
        children: () => [commandNode(`${governor} ${id} next`, next, { folder: governor, id })],
      }),
    }));
  return work.length > 0
    ? [
        {
          id: `${governor} work`,
          label: 'Work',
          icon: 'tasklist',
          expanded: work.some(({ next }) => next !== null),
          description: `${work.filter(({ state }) => state === 'succeeded').length} of ${work.length} succeeded`,
          children,
        },
      ]
    : [];
}

export class PlansView extends ServerTree {
  constructor(server: Server) {
    super('goalpost.plans', server);
  }

  protected async fetch(): Promise<TreeNode[]> {
    const { governors } = (await this.server.run('governors', {})).result;
    await commands.executeCommand('setContext', 'goalpost.hasGovernors', governors.length > 0);
    return governors.map(({ governor, name, title, plans, work, unreadable, next }) => ({
      id: governor,
      label: name,
      description: unreadable ? `unreadable: ${unreadable}` : title,
      tooltip: [workspace.asRelativePath(governor), unreadable].filter(Boolean).join('\n'),
      icon: unreadable ? 'error' : 'law',
      expanded: true,
      children: () => [
        ...(next ? [commandNode(`${governor} next`, next, { folder: governor })] : []),
        ...plans.map((plan) => planNode(plan, plan === plans.at(-1))).reverse(),
        ...workNodes(governor, work),
      ],
    }));
  }
}
