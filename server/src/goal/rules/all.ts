// The rules of every goal, in the manual's order.
import type { Rule } from '../../core/rule';
import checkBackticks from './backticks';
import curlyQuotes from './curly-quotes';
import receiptDamaged from './damaged-receipt';
import goalDuplicateCheck from './duplicate-check';
import goalDuplicateDimension from './duplicate-dimension';
import checkEased from './eased';
import lineageMalformed from './malformed';
import lineageMissingVersion from './missing-version';
import checkNearMiss from './near-miss';
import goalRestamped from './restamped';
import goalSchema from './schema';
import lineageSnapshotMismatch from './snapshot-mismatch';
import planSupersededGoal from './superseded-plan';
import goalTwoDrafts from './two-drafts';
import runUnfinished from './unfinished-run';
import lineageUnlisted from './unlisted';
import goalUnmintedChange from './unminted-change';
import goalUnportableHash from './unportable-hash';
import goalUnreachableBound from './unreachable-bound';
import lineageUnsavedVersion from './unsaved-version';

export const GOAL_RULES: readonly Rule[] = [
  goalSchema,
  goalUnmintedChange,
  goalRestamped,
  goalTwoDrafts,
  goalUnportableHash,
  goalDuplicateDimension,
  goalDuplicateCheck,
  goalUnreachableBound,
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
  planSupersededGoal,
];
