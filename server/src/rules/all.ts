// The list of rules, in the manual's order.
import checkBackticks from './check/backticks';
import curlyQuotes from './check/curly-quotes';
import checkBadCount from './check/bad-count';
import checkEased from './check/eased';
import checkNearMiss from './check/near-miss';
import configInvalid from './config/invalid';
import { capped, internal, unlistedFolder } from './engine-notices';
import findingBadDate from './finding/bad-date';
import findingDanglingLink from './finding/dangling-link';
import findingDuplicateId from './finding/duplicate-id';
import findingInvalid from './finding/invalid';
import findingMisplaced from './finding/misplaced';
import findingNoOrigin from './finding/no-origin';
import findingSchemaRule from './finding/schema';
import findingStale from './finding/stale';
import goalDuplicateCheck from './goal/duplicate-check';
import goalDuplicateDimension from './goal/duplicate-dimension';
import goalGap from './goal/gap';
import goalOrphanedCheck from './goal/orphaned-check';
import goalRestamped from './goal/restamped';
import goalSchema from './goal/schema';
import goalStepAssertion from './goal/step-assertion';
import goalTopicMismatch from './goal/topic-mismatch';
import goalTwoDrafts from './goal/two-drafts';
import goalUndeclaredDimension from './goal/undeclared-dimension';
import goalUnmintedChange from './goal/unminted-change';
import goalUnportableHash from './goal/unportable-hash';
import goalUnreachableBound from './goal/unreachable-bound';
import {
  findingRemoved,
  logRewritten,
  membersRemoved,
  originRewritten,
  receiptChanged,
  snapshotChanged,
  versionReplaced,
} from './history/descriptions';
import jsonBom from './json/bom';
import jsonDuplicateKey from './json/duplicate-key';
import jsonLimit from './json/limit';
import jsonSyntax from './json/syntax';
import lineageMalformed from './lineage/malformed';
import lineageMissingVersion from './lineage/missing-version';
import lineageSnapshotMismatch from './lineage/snapshot-mismatch';
import lineageUnlisted from './lineage/unlisted';
import lineageUnsavedVersion from './lineage/unsaved-version';
import membersOutOfDate from './members/out-of-date';
import membersSchema from './members/schema';
import membersUnknownFinding from './members/unknown-finding';
import planAuthoredRoot from './plan/authored-root';
import planContext from './plan/context';
import planCycle from './plan/cycle';
import planDeadDependency from './plan/dead-dependency';
import planDecision from './plan/decision';
import planDuplicateDependency from './plan/duplicate-dependency';
import planDuplicateKey from './plan/duplicate-key';
import planForwardDependency from './plan/forward-dependency';
import planLimit from './plan/limit';
import planMilestone from './plan/milestone';
import planMultipleOutcomes from './plan/multiple-outcomes';
import planRedundantDependency from './plan/redundant-dependency';
import planReviewFinding from './plan/review-finding';
import planReviewMismatch from './plan/review-mismatch';
import planRootMismatch from './plan/root-mismatch';
import planRootTemplate from './plan/root-template';
import planSchema from './plan/schema';
import planShadowedKey from './plan/shadowed-key';
import planSupersededGoal from './plan/superseded-goal';
import planUnapprovable from './plan/unapprovable';
import planUnknownDependency from './plan/unknown-dependency';
import planUnknownTemplate from './plan/unknown-template';
import planUnreachable from './plan/unreachable';
import policyInvalid from './policy/invalid';
import missionInvalid from './policy/mission';
import policyNeedsFlag from './policy/needs-flag';
import teamInvalid from './policy/team';
import policyUnknownKey from './policy/unknown-key';
import receiptDamaged from './receipt/damaged';
import type { Description, Rule } from './rule';
import runUnfinished from './run/unfinished';

export const RULES: readonly Rule[] = [
  jsonSyntax,
  jsonLimit,
  jsonBom,
  jsonDuplicateKey,
  goalSchema,
  goalUnmintedChange,
  goalRestamped,
  goalTwoDrafts,
  goalUnportableHash,
  goalUndeclaredDimension,
  goalDuplicateDimension,
  goalDuplicateCheck,
  goalUnreachableBound,
  goalOrphanedCheck,
  goalStepAssertion,
  goalTopicMismatch,
  goalGap,
  checkBadCount,
  checkNearMiss,
  checkBackticks,
  curlyQuotes,
  checkEased,
  receiptDamaged,
  lineageSnapshotMismatch,
  lineageMissingVersion,
  lineageUnsavedVersion,
  lineageMalformed,
  lineageUnlisted,
  runUnfinished,
  membersSchema,
  membersOutOfDate,
  membersUnknownFinding,
  findingInvalid,
  findingDuplicateId,
  findingBadDate,
  findingMisplaced,
  findingStale,
  findingSchemaRule,
  findingDanglingLink,
  findingNoOrigin,
  configInvalid(() => DESCRIPTIONS.map(({ code }) => code)),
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
  planSupersededGoal,
];

export const DESCRIPTIONS: readonly Description[] = [
  ...RULES,
  snapshotChanged,
  versionReplaced,
  originRewritten,
  findingRemoved,
  logRewritten,
  membersRemoved,
  receiptChanged,
  capped,
  unlistedFolder,
  internal,
];
