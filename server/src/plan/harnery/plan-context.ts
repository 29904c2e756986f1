// Finds the governor or the policy that a plan's file is judged against.
import { basename, dirname, isAbsolute } from 'node:path';
import { firstFault } from '../../base/json/schema';
import { validators } from '../../base/json/validators';
import type { Reader } from '../../base/store/files';
import { POLICY_NAME } from '../../base/store/layout';
import { isPolicy } from '../../base/store/recognise';
import type { Workspace } from '../../base/store/workspace';
import { NO_CONTEXT, policyOf, type PlanContext } from '../context';
import { Governor, planAt } from './governor';
import { governorContext } from './governor-context';

const readPolicy: Reader<PlanContext> = (document, path) => {
  const fault = firstFault(document, validators.policy);
  if (fault) {
    return {
      source: `${POLICY_NAME} (unreadable)`,
      path,
      damage: `${POLICY_NAME} is unreadable: ${fault}`,
      active: new Map(),
    };
  }
  return {
    source: `${POLICY_NAME}: mission unchecked`,
    path,
    policy: policyOf(document.value),
    active: new Map(),
  };
};

/** The governor and plan that a stored proposal belongs to. */
export function owningPlanOf(
  workspace: Workspace,
  key: string,
): { governor: Governor; planId: string } | undefined {
  return basename(key) === 'proposal.json' ? planAt(workspace, dirname(key)) : undefined;
}

/** The plan that a file stands for: its own, or the one that a draft was lifted out of. */
export function sourcePlanOf(workspace: Workspace, key: string): ReturnType<typeof planAt> {
  const { governors } = workspace.choices;
  return owningPlanOf(workspace, key) ?? planAt(workspace, governors.get(key) ?? governors.get('*') ?? '');
}

function contextOnDisk(workspace: Workspace, key: string): PlanContext {
  const { files } = workspace;
  const { governors } = workspace.choices;
  const plan = sourcePlanOf(workspace, key);
  const chosen = governors.get(key) ?? governors.get('*');
  if (plan) return governorContext(plan.governor, plan.planId);
  if (chosen !== undefined) return governorContext(new Governor(workspace, chosen));
  const policy = isAbsolute(key)
    ? files.nearest(dirname(key), POLICY_NAME, (path) => files.read(path, isPolicy) === true)
    : undefined;
  return (policy === undefined ? undefined : files.read(policy, readPolicy)) ?? NO_CONTEXT;
}

/** A proposal's own governor, else the one chosen, else the nearest policy, else nothing. */
export function planContext(workspace: Workspace, key: string): PlanContext {
  return workspace.derive(`context ${key}`, () => {
    const context = contextOnDisk(workspace, key);
    return {
      ...context,
      active: new Map([...workspace.choices.active.map((id) => [id, undefined] as const), ...context.active]),
    };
  });
}
