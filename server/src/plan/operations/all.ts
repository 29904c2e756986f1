// The operations on plans, in the order of the command reference.
import { governors } from './governors';
import { materialize } from './materialize';
import { newGovernor } from './new-governor';
import { newPlan } from './new-plan';
import { planDiff } from './plan-diff';
import { planFix } from './plan-fix';
import { planGraph } from './plan-graph';
import { planGuidance } from './plan-guidance';
import { planReplace } from './plan-replace';
import { refusedPlan } from './refused-plan';

export const PLAN_OPERATIONS = {
  newPlan,
  planFix,
  planGraph,
  materialize,
  governors,
  refusedPlan,
  planDiff,
  planGuidance,
  planReplace,
  newGovernor,
};
