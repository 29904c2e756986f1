import jsonSyntax from './json/syntax';
import jsonLimit from './json/limit';
import jsonBom from './json/bom';
import jsonDuplicateKey from './json/duplicate-key';
import goalSchema from './goal/schema';
import goalUnmintedChange from './goal/unminted-change';
import goalUnportableHash from './goal/unportable-hash';
import goalUndeclaredDimension from './goal/undeclared-dimension';
import goalDuplicateDimension from './goal/duplicate-dimension';
import goalDuplicateCheck from './goal/duplicate-check';
import goalUnreachableBound from './goal/unreachable-bound';
import goalOrphanedCheck from './goal/orphaned-check';
import goalStepAssertion from './goal/step-assertion';
import goalTopicMismatch from './goal/topic-mismatch';
import goalGap from './goal/gap';
import lineageSnapshotMismatch from './lineage/snapshot-mismatch';
import lineageMissingVersion from './lineage/missing-version';
import lineageUnsavedVersion from './lineage/unsaved-version';
import lineageMalformed from './lineage/malformed';
import membersSchema from './members/schema';
import membersOutOfDate from './members/out-of-date';
import membersUnknownFinding from './members/unknown-finding';
import findingInvalid from './finding/invalid';
import findingDuplicateId from './finding/duplicate-id';
import findingBadDate from './finding/bad-date';
import findingMisplaced from './finding/misplaced';
import findingStale from './finding/stale';
import configInvalid from './config/invalid';
import policyInvalid from './policy/invalid';
import planSchema from './plan/schema';
import planLimit from './plan/limit';
import planDecision from './plan/decision';
import planMilestone from './plan/milestone';
import planAuthoredRoot from './plan/authored-root';
import planDuplicateKey from './plan/duplicate-key';
import planUnknownDependency from './plan/unknown-dependency';
import planUnknownTemplate from './plan/unknown-template';
import planForwardDependency from './plan/forward-dependency';
import planCycle from './plan/cycle';
import planMultipleOutcomes from './plan/multiple-outcomes';
import planUnreachable from './plan/unreachable';
import planRootTemplate from './plan/root-template';
import planRootMismatch from './plan/root-mismatch';
import planReviewMismatch from './plan/review-mismatch';
import planShadowedKey from './plan/shadowed-key';
import planDuplicateDependency from './plan/duplicate-dependency';
import planRedundantDependency from './plan/redundant-dependency';
import planContext from './plan/context';
import planSupersededGoal from './plan/superseded-goal';
import { capped, internal } from './engine-notices';
import { originRewritten, snapshotChanged, versionReplaced } from './history/descriptions';
import type { Description, Rule } from './rule';

export const RULES: readonly Rule[] = [
  jsonSyntax,
  jsonLimit,
  jsonBom,
  jsonDuplicateKey,
  goalSchema,
  goalUnmintedChange,
  goalUnportableHash,
  goalUndeclaredDimension,
  goalDuplicateDimension,
  goalDuplicateCheck,
  goalUnreachableBound,
  goalOrphanedCheck,
  goalStepAssertion,
  goalTopicMismatch,
  goalGap,
  lineageSnapshotMismatch,
  lineageMissingVersion,
  lineageUnsavedVersion,
  lineageMalformed,
  membersSchema,
  membersOutOfDate,
  membersUnknownFinding,
  findingInvalid,
  findingDuplicateId,
  findingBadDate,
  findingMisplaced,
  findingStale,
  configInvalid(() => DESCRIPTIONS.map(({ code }) => code)),
  policyInvalid,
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
  capped,
  internal,
];
