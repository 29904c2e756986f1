// The list of rules, in the manual's order.
import { capped, internal, unlistedFolder } from '../core/engine-notices';
import type { Description, Rule } from '../core/rule';
import jsonBom from '../core/rules/bom';
import jsonDuplicateKey from '../core/rules/duplicate-key';
import jsonLimit from '../core/rules/limit';
import jsonSyntax from '../core/rules/syntax';
import checkBackticks from '../goal/rules/backticks';
import curlyQuotes from '../goal/rules/curly-quotes';
import receiptDamaged from '../goal/rules/damaged-receipt';
import goalDuplicateCheck from '../goal/rules/duplicate-check';
import goalDuplicateDimension from '../goal/rules/duplicate-dimension';
import checkEased from '../goal/rules/eased';
import {
  findingRemoved,
  logRewritten,
  membersRemoved,
  originRewritten,
  receiptChanged,
  snapshotChanged,
  versionReplaced,
} from '../goal/rules/history';
import lineageMalformed from '../goal/rules/malformed';
import lineageMissingVersion from '../goal/rules/missing-version';
import checkNearMiss from '../goal/rules/near-miss';
import goalRestamped from '../goal/rules/restamped';
import goalSchema from '../goal/rules/schema';
import lineageSnapshotMismatch from '../goal/rules/snapshot-mismatch';
import goalStepAssertion from '../goal/rules/step-assertion';
import goalTwoDrafts from '../goal/rules/two-drafts';
import runUnfinished from '../goal/rules/unfinished-run';
import lineageUnlisted from '../goal/rules/unlisted';
import goalUnmintedChange from '../goal/rules/unminted-change';
import goalUnportableHash from '../goal/rules/unportable-hash';
import goalUnreachableBound from '../goal/rules/unreachable-bound';
import lineageUnsavedVersion from '../goal/rules/unsaved-version';
import checkBadCount from '../kinds/research/rules/bad-count';
import findingBadDate from '../kinds/research/rules/bad-date';
import findingDanglingLink from '../kinds/research/rules/dangling-link';
import findingDuplicateId from '../kinds/research/rules/duplicate-id';
import findingSchemaRule from '../kinds/research/rules/finding-schema';
import goalGap from '../kinds/research/rules/gap';
import findingInvalid from '../kinds/research/rules/invalid';
import membersSchema from '../kinds/research/rules/members-schema';
import findingMisplaced from '../kinds/research/rules/misplaced';
import findingNoOrigin from '../kinds/research/rules/no-origin';
import goalOrphanedCheck from '../kinds/research/rules/orphaned-check';
import membersOutOfDate from '../kinds/research/rules/out-of-date';
import findingStale from '../kinds/research/rules/stale';
import goalTopicMismatch from '../kinds/research/rules/topic-mismatch';
import goalUndeclaredDimension from '../kinds/research/rules/undeclared-dimension';
import membersUnknownFinding from '../kinds/research/rules/unknown-finding';
import policyInvalid from '../plan/harnery/rules/invalid';
import missionInvalid from '../plan/harnery/rules/mission';
import policyNeedsFlag from '../plan/harnery/rules/needs-flag';
import teamInvalid from '../plan/harnery/rules/team';
import policyUnknownKey from '../plan/harnery/rules/unknown-key';
import planAuthoredRoot from '../plan/rules/authored-root';
import planContext from '../plan/rules/context';
import planCycle from '../plan/rules/cycle';
import planDeadDependency from '../plan/rules/dead-dependency';
import planDecision from '../plan/rules/decision';
import planDuplicateDependency from '../plan/rules/duplicate-dependency';
import planDuplicateKey from '../plan/rules/duplicate-key';
import planForwardDependency from '../plan/rules/forward-dependency';
import planLimit from '../plan/rules/limit';
import planMilestone from '../plan/rules/milestone';
import planMultipleOutcomes from '../plan/rules/multiple-outcomes';
import planRedundantDependency from '../plan/rules/redundant-dependency';
import planReviewFinding from '../plan/rules/review-finding';
import planReviewMismatch from '../plan/rules/review-mismatch';
import planRootMismatch from '../plan/rules/root-mismatch';
import planRootTemplate from '../plan/rules/root-template';
import planSchema from '../plan/rules/schema';
import planShadowedKey from '../plan/rules/shadowed-key';
import planSupersededGoal from '../plan/rules/superseded-goal';
import planUnapprovable from '../plan/rules/unapprovable';
import planUnknownDependency from '../plan/rules/unknown-dependency';
import planUnknownTemplate from '../plan/rules/unknown-template';
import planUnreachable from '../plan/rules/unreachable';
import configInvalid from './config-rule';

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
