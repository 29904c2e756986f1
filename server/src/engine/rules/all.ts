// The list of rules, in the manual's order.
import jsonBom from './bom';
import configInvalid from './config';
import jsonDuplicateKey from './duplicate-key';
import jsonLimit from './limit';
import jsonSyntax from './syntax';
import { capped, internal, unlistedFolder, useRules } from '../../core/diagnose';
import type { Description, Rule } from '../../core/rule';
import { GOAL_RULES } from '../../goal/rules/all';
import { HISTORY } from '../../goal/rules/history';
import { KIND_DESCRIPTIONS, KIND_RULES } from '../../kinds/all';
import { PLAN_RULES } from '../../plan/rules/all';

const RULES: readonly Rule[] = [
  jsonSyntax,
  jsonLimit,
  jsonBom,
  jsonDuplicateKey,
  ...GOAL_RULES,
  ...KIND_RULES,
  configInvalid(() => DESCRIPTIONS.map(({ code }) => code)),
  ...PLAN_RULES,
];
useRules(RULES);

export const DESCRIPTIONS: readonly Description[] = [
  ...RULES,
  ...KIND_DESCRIPTIONS,
  ...Object.values(HISTORY),
  capped,
  unlistedFolder,
  internal,
];
