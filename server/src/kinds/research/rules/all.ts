// The rules of research, in the manual's order.
import type { Rule } from '../../../core/rule';
import checkBadCount from './bad-count';
import findingBadDate from './bad-date';
import findingDanglingLink from './dangling-link';
import findingDuplicateId from './duplicate-id';
import findingSchemaRule from './finding-schema';
import goalGap from './gap';
import findingInvalid from './invalid';
import membersSchema from './members-schema';
import findingMisplaced from './misplaced';
import findingNoOrigin from './no-origin';
import goalOrphanedCheck from './orphaned-check';
import membersOutOfDate from './out-of-date';
import findingStale from './stale';
import goalStepAssertion from './step-assertion';
import goalTopicMismatch from './topic-mismatch';
import goalUndeclaredDimension from './undeclared-dimension';
import membersUnknownFinding from './unknown-finding';

export const RESEARCH_RULES: readonly Rule[] = [
  goalUndeclaredDimension,
  goalOrphanedCheck,
  goalStepAssertion,
  goalTopicMismatch,
  goalGap,
  checkBadCount,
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
];
