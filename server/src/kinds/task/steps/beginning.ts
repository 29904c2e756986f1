// The steps of a task that is just starting.
import { join } from 'node:path';
import { Layout } from '../../../base/store/layout';
import type { Workspace } from '../../../base/store/workspace';
import { type Change, planWrite } from '../../../base/write/changes';
import type { Goal } from '../../../goal/goal';
import { appendToLog } from '../../../goal/log';
import type { StepStatus } from '../../../protocol/steps';
import { claimWithoutTests, planUnionMerge } from './claiming';
import { stepRecordsIn } from './history';
import { planOf, withWords } from './plan';
import { writtenPlanIn } from './plan-file';
import { decideSteps } from './states';

/** A step that is ticked already has no work of this task's. It is claimed at once, so that it takes no other's tests. */
export function beginSteps(
  workspace: Workspace,
  top: string,
  folder: string,
  goal: Goal,
): { steps: StepStatus[]; changes: Change[] } | undefined {
  const plan = planOf(goal);
  if (!plan) return undefined;
  const path = plan.file && join(top, plan.file);
  const document = path && workspace.files.peek(path);
  const { written = [] } = path && document ? writtenPlanIn(path, document) : {};

  const steps = withWords(plan.steps).map((step) => ({ ...step, wordings: [] }));
  const claims = steps
    .filter((_step, at) => written[at]?.isTicked)
    .map((step) => claimWithoutTests(goal.id, step));
  const log =
    claims.length > 0
      ? planWrite(new Layout(folder).log, undefined, appendToLog('', claims, workspace.now()))
      : [];
  return {
    steps: decideSteps(steps, stepRecordsIn(claims), undefined, true),
    changes: [...planUnionMerge({ workspace, folder }), ...log],
  };
}
