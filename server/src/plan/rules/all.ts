// The rules of plans and their governors, in the manual's order.
import type { Rule } from '../../core/rule';
import policyInvalid from '../harnery/rules/invalid';
import missionInvalid from '../harnery/rules/mission';
import policyNeedsFlag from '../harnery/rules/needs-flag';
import teamInvalid from '../harnery/rules/team';
import policyUnknownKey from '../harnery/rules/unknown-key';
import planAuthoredRoot from './authored-root';
import planContext from './context';
import planCycle from './cycle';
import planDeadDependency from './dead-dependency';
import planDecision from './decision';
import planDuplicateDependency from './duplicate-dependency';
import planDuplicateKey from './duplicate-key';
import planForwardDependency from './forward-dependency';
import planLimit from './limit';
import planMilestone from './milestone';
import planMultipleOutcomes from './multiple-outcomes';
import planRedundantDependency from './redundant-dependency';
import planReviewFinding from './review-finding';
import planReviewMismatch from './review-mismatch';
import planRootMismatch from './root-mismatch';
import planRootTemplate from './root-template';
import planSchema from './schema';
import planShadowedKey from './shadowed-key';
import planUnapprovable from './unapprovable';
import planUnknownDependency from './unknown-dependency';
import planUnknownTemplate from './unknown-template';
import planUnreachable from './unreachable';

export const PLAN_RULES: readonly Rule[] = [
  policyInvalid,
  policyNeedsFlag,
  policyUnknownKey,
  missionInvalid,
  teamInvalid,
  planSchema,
  planLimit,
  planDecision,
  planMilestone,
  planAuthoredRoot,
  planDuplicateKey,
  planUnknownDependency,
  planUnknownTemplate,
  planForwardDependency,
  planCycle,
  planMultipleOutcomes,
  planUnreachable,
  planRootTemplate,
  planRootMismatch,
  planReviewMismatch,
  planReviewFinding,
  planUnapprovable,
  planDeadDependency,
  planShadowedKey,
  planDuplicateDependency,
  planRedundantDependency,
  planContext,
];
