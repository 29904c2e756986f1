// A command's arguments, and whether it should ask for the rest.
import type { ArgumentsOf } from '../../../server/src/engine/operations/all';
import type { GraphFormat } from '../../../server/src/protocol/graph/graph';
import type { TestId } from '../../../server/src/protocol/tests';

/** Whatever a lens, a tree item, a key binding or a test supplied. A command asks for the rest. */
export interface CommandArguments extends Partial<
  ArgumentsOf<'reshape'> &
    ArgumentsOf<'addFinding'> &
    ArgumentsOf<'init'> &
    ArgumentsOf<'exclude'> &
    ArgumentsOf<'chooseDraft'> &
    ArgumentsOf<'judge'> &
    ArgumentsOf<'audit'> &
    ArgumentsOf<'stamp'> &
    ArgumentsOf<'agents'> &
    ArgumentsOf<'verify'>
> {
  /** A person clicked, so ask what a script that names its target is not asked. */
  ask?: boolean;
  file?: string;
  id?: string;
  only?: string[];
  to?: string;
  draft?: boolean;

  governor?: string | null;
  planId?: string;
  objective?: string;
  format?: GraphFormat;
  /** Changed tests, and the fingerprint of the code that they were shown on. */
  tests?: TestId[] | undefined;
  shown?: string | undefined;
  testCommand?: string;
  /** The steps of a new plan or task, and the key of one to claim. */
  steps?: string[];
  step?: string;
  refactor?: boolean;
  abandon?: boolean;
  /** Where a page wants an editor opened. */
  column?: number;
  /** Start the researcher without offering first. */
  run?: boolean;
  /** Go ahead without asking after a preview. */
  confirmed?: boolean;
}

/** The user dismissed a prompt. */
export class Cancelled extends Error {}

/** The palette names no topic, and a lens or a menu says to ask. */
export function isAsking({ ask, topic, confirmed }: CommandArguments): boolean {
  return !confirmed && (ask === true || topic === undefined);
}
