// The list of operations. The command line, the editor and MCP are all built from it.
import type { Arguments } from '../../core/parameters';
import type { Operation } from '../../goal/operation';
import { GOAL_OPERATIONS } from '../../goal/operations/all';
import { agents } from '../../guard/agents/operation';
import { KIND_OPERATIONS } from '../../kinds/all';
import { PLAN_OPERATIONS } from '../../plan/operations/all';
import { explainCode } from './explain-code';
import { hash } from './hash';
import { lint } from './lint';
import { removeBom } from './remove-bom';

/** In the order of the command reference. */
const OPERATIONS = {
  ...KIND_OPERATIONS,
  ...GOAL_OPERATIONS,
  ...PLAN_OPERATIONS,
  lint,
  hash,
  explain: explainCode,
  removeBom,
  agents,
};

type Definitions = typeof OPERATIONS;
export type OperationName = keyof Definitions;
export type ArgumentsOf<Name extends OperationName> = Arguments<Definitions[Name]['parameters']>;
export type ResultOf<Name extends OperationName> = Awaited<
  ReturnType<Definitions[Name]['prepare']>
>['result'];

/** For an adapter, which treats them all alike. */
export const DEFINITIONS = new Map(Object.entries(OPERATIONS) as unknown as [OperationName, Operation][]);
