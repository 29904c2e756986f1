// Gets a stored plan's text, or refuses and says where it went.
import type { JsonObject } from '../../base/json/values';
import type { Workspace } from '../../base/store/workspace';
import { Refusal } from '../../protocol/refusal';
import { count } from '../../protocol/text';
import { DamagedContext, planAt } from './governor';
import { roundsOf } from './rounds';

function requirePlanFolder(workspace: Workspace, folder: string): NonNullable<ReturnType<typeof planAt>> {
  const home = planAt(workspace, folder);
  if (!home) {
    throw new Refusal(`${folder} is not a plan's folder, such as .harnery/governors/GOAL/plans/PLAN.`);
  }
  return home;
}

function refuseIfDamaged<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof DamagedContext
      ? new Refusal(`The governor cannot be read: ${error.message}`)
      : error;
  }
}

/** By default the latest. */
export function requireRound(workspace: Workspace, folder: string, round?: number): JsonObject {
  const { governor, planId } = requirePlanFolder(workspace, folder);
  const rounds = refuseIfDamaged(() => roundsOf(governor, planId));
  const { plan, lost = `it has ${count(rounds.length, 'round')}.` } =
    rounds[(round ?? rounds.length) - 1] ?? {};
  if (plan) return plan;
  const earlier = rounds.findLastIndex((each) => each.plan);
  throw new Refusal(
    `There is no such text of ${planId}: ${lost}${earlier < 0 ? '' : ` Round ${earlier + 1} is still there.`}`,
  );
}
