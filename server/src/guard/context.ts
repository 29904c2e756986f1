import type { Host } from '../base/host/host';
import { Workspace } from '../base/store/workspace';
import { GoalFolder } from '../goal/goal-folder';
import type { GuardEvent } from '../protocol/guard';
import { Authorship } from './authorship';
import type { GuardProblem } from './problems';
import type { Watch } from './quick-answers';
import type { GuardedTree, Session } from './session';

// What the guard knows while it answers one event.
/** One event, and what is known of its conversation. */
export interface EventContext {
  event: GuardEvent;
  session: Session;
  host: Host;
  authorship: Authorship;
  /** The conversation has just started, or the person has prompted it and nothing is owed. */
  isTurnStart: boolean;
  clock: () => number;
}

export interface Inspection {
  root: string;
  workspace: Workspace;
  tree: GuardedTree;
  topics: GoalFolder[];
  problems: GuardProblem[];
  /** There is no goal, plan or record here, and there never was. */
  isEmpty: boolean;
  watch: Watch;
}
