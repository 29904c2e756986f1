// What a governor's state requires of one of its plans, or of a new draft.
import { basename, join } from 'node:path';
import { isObject, numberOf, objectOf, stringOf, type JsonObject } from '../../base/json/values';
import { policyOf, type PlanContext, type Work } from '../context';
import { appliedRoot, PENDING, succeeded } from '../events';
import { DamagedContext, type Governor } from './governor';
import { workBelow } from './work-state';

function activeWork(governor: Governor, intent: JsonObject, root: string): Map<string, Work> {
  // A mission starts with a root that is only a name.
  return workBelow(
    governor,
    intent.mission && root === intent.root_work_id && !governor.hasWork(root) ? [] : [root],
  );
}

function milestonesCompleted(
  governor: Governor,
  intent: JsonObject,
  earlier: string[],
  until: number | undefined,
): number {
  const roots = earlier.flatMap((id) => {
    const root = appliedRoot(governor.planEvents(id));
    return root !== undefined && governor.object(join(governor.planFolder(id), 'proposal.json')).milestone
      ? [root]
      : [];
  });
  return [...roots, stringOf(intent.root_work_id) ?? ''].filter((root) =>
    succeeded(governor.workEvents(root), until),
  ).length;
}

function read(governor: Governor, planId: string | undefined): Omit<PlanContext, 'source'> {
  const intent = governor.object(governor.intentPath);
  if (!isObject(objectOf(intent.replanning).templates)) {
    throw governor.damage(governor.intentPath, 'has no replanning templates.');
  }
  const earlier = governor.planIds().filter((id) => planId === undefined || id < planId);
  const request = planId === undefined ? undefined : governor.request(planId);

  const root = stringOf(request ? request.prior_root_work_id : governor.activeRoot());
  if (root === undefined) {
    throw new DamagedContext(`${request ? 'request.json' : 'intent.json'} names no root work.`);
  }
  const decided = planId !== undefined && !PENDING.includes(governor.status(planId).status);
  const until = decided ? Date.parse(stringOf(request?.created_at) ?? '') : undefined;
  const active = activeWork(governor, intent, root);
  // A new draft has no request, so its trigger is the one that the governor's state would give.
  const likelyTrigger = (): string => {
    if (active.size === 0) return 'initial';
    return intent.mission && succeeded(governor.workEvents(root)) ? 'milestone' : 'recovery';
  };
  return {
    policy: policyOf(intent.replanning),
    active,
    governor: {
      itemsUsed: governor
        .workIds()
        .filter((work) => earlier.some((id) => work.startsWith(`${id}-`)) && governor.hasWork(work)).length,
      maxMilestones: intent.mission ? (numberOf(objectOf(intent.mission).max_milestones) ?? Infinity) : null,
      milestonesCompleted: intent.mission ? milestonesCompleted(governor, intent, earlier, until) : 0,
      trigger: request ? (stringOf(request.trigger) ?? 'recovery') : likelyTrigger(),
    },
  };
}

/** The context of one of a governor's plans, in its own time, or of a new draft. */
export function governorContext(governor: Governor, planId?: string): PlanContext {
  const source = `governor ${basename(governor.folder)}${planId === undefined ? '' : ` at ${planId}`}`;
  try {
    return { source, path: governor.intentPath, ...read(governor, planId) };
  } catch (error) {
    if (!(error instanceof DamagedContext)) throw error;
    return {
      source: `${source} (unreadable)`,
      path: governor.intentPath,
      damage: error.message,
      activeUnknown: true,
      active: new Map(),
    };
  }
}
