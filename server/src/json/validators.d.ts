// scripts/validators.mjs writes validators.js from schemas/.
import type { ValidateFunction } from 'ajv';

export const goal: ValidateFunction;
export const task: ValidateFunction;
export const members: ValidateFunction;
export const harnessConfig: ValidateFunction;
export const policy: ValidateFunction;
export const settings: ValidateFunction;
export const plan: ValidateFunction;
export const proposal: ValidateFunction;
export const mission: ValidateFunction;
export const team: ValidateFunction;
export const session: ValidateFunction;

export const guardedTree: ValidateFunction;
