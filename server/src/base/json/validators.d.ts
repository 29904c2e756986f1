// scripts/validators.mjs writes validators.js from schemas/.
import type { ValidateFunction } from 'ajv';

type SchemaName =
  | 'goal'
  | 'task'
  | 'members'
  | 'harnessConfig'
  | 'policy'
  | 'settings'
  | 'plan'
  | 'proposal'
  | 'mission'
  | 'team'
  | 'session'
  | 'guardedTree';

/** Each is loaded when it is first read. */
export const validators: Readonly<Record<SchemaName, ValidateFunction>>;
