import { basename, join, resolve } from 'node:path';
import { jsonLines, prettyJson, stringOf } from '../json/values';
import { planStatus } from '../plan/events';
import type { ArgumentsOf } from '../shared/operations';
import type { GovernorSummary } from '../shared/results';
import { discover } from '../workspace/discovery';
import { DamagedContext, Governor } from '../workspace/governor';
import { unlessDamaged } from '../workspace/governor-context';
import { isPlanFolder } from '../workspace/layout';
import { Refusal } from '../shared/refusal';
import type { Workspace } from '../workspace/workspace';
import type { Outcome } from './operation';

function summaryOf({ files }: Workspace, folder: string): GovernorSummary {
  const governor = new Governor(files, folder);
  const plans = governor.planIds.map((id) => {
    const events = unlessDamaged(() => governor.planEvents(id));
    const proposal = join(governor.planFolder(id), 'proposal.json');
    return {
      id,
      folder: governor.planFolder(id),
      status: events ? planStatus(events) : 'unreadable',
      reason: stringOf(events?.at(-1)?.reason) ?? '',
      proposal: files.exists(proposal) ? proposal : null,
    };
  });
  return {
    governor: folder,
    name: governor.name,
    title: stringOf(unlessDamaged(() => governor.object(governor.intentPath))?.title) ?? '',
    plans,
  };
}

export async function governors(workspace: Workspace): Promise<Outcome<'governors'>> {
  const found = (await discover(workspace)).governors.map((folder) => summaryOf(workspace, folder));
  const report = found.flatMap(({ governor, plans }) => [
    governor,
    ...plans.map(({ id, status, proposal }) => `  ${id}  ${status}${proposal ? '' : '  (no proposal)'}`),
  ]);
  return { result: { governors: found }, report: report.length > 0 ? report : ['No governors here.'] };
}

/** A plan refused for its graph was never stored. Its text is only in the planner's transcript. */
export function refusedPlan(
  { files }: Workspace,
  { folder }: ArgumentsOf<'refusedPlan'>,
): Outcome<'refusedPlan'> {
  if (!isPlanFolder(folder))
    throw new Refusal(`${folder} is not a plan's folder, such as .harnery/governors/GOAL/plans/PLAN.`);
  const governor = new Governor(files, resolve(folder, '../..'));
  try {
    const path = governor.transcriptPath(stringOf(governor.request(basename(folder)).workflow_run_id) ?? '');
    const transcript = files.peek(path);
    if (!transcript || transcript.unread)
      throw governor.damage(
        path,
        transcript ? `is unreadable: ${transcript.faults[0]?.message}` : 'is missing.',
      );
    const results = jsonLines(transcript.text).flatMap(({ value }) =>
      value?.event === 'agent.end' && value.result ? [value.result] : [],
    );
    // Reviewers answer in the same transcript.
    const plan =
      results.findLast((result) => typeof result === 'object' && 'decision' in result) ?? results.at(-1);
    if (plan === undefined)
      throw governor.damage(path, 'has no agent.end event with a result: the planner never answered.');
    return { result: { text: typeof plan === 'string' ? plan : prettyJson(plan) }, report: [] };
  } catch (error) {
    throw error instanceof DamagedContext
      ? new Refusal(`The plan's text cannot be found: ${error.message}`)
      : error;
  }
}
