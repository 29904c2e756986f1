// What the guard remembers of one conversation, in the user's folder.
import { join } from 'node:path';
import { ignoreIoErrors } from '../base/host/errors';
import { validators } from '../base/json/validators';
import { objectOf } from '../base/json/values';
import { MAX_RECORD_BYTES } from '../base/store/layout';
import { Workspace } from '../base/store/workspace';
import { DAY } from '../protocol/dates';
import type { GuardEvent } from '../protocol/guard';
import { sessionFile, sessionsFolder } from './session-files';

/** A topic as it stood when the turn began, and what has become of the agent's work on it. */
export interface Hold {
  /** Null for a goal that is still being written, or one with no valid version. */
  version: string | null;
  /** The agent may not stop while it is unmet. */
  isHeld: boolean;
  /** It is a task, and was the active one, or was abandoned without a person. */
  isActive: boolean;
  /** Another conversation's work on it was never decided, and the person has not been told. */
  hasLeftWork?: boolean | undefined;
  /** It was abandoned before this turn. */
  wasAbandoned?: boolean;
  /** The agent has removed its folder. */
  isRemoved?: true;
  /** The commands that had consent. Null where that is to be looked up. */
  commands: string[] | null;
  maxRounds: number;
  rounds: number;
  /** Stored under this name: the `workStateOf` the goal when it was last judged. Empty where that is not known. */
  mark: string;
  /** The same, when the agent was last sent back. */
  sentBackOn: string;
  /** The verdict that it was sent back with. */
  sentBackAs?: string;
  /** The version at the last inspection, and the ids of the findings seen by then. */
  last: string | null;
  known: string[];
  /** The version that each new finding turned up under, until that is recorded in it. */
  origins: Record<string, string>;
  judgements: string[];
  /** Those that the log had when its work was last judged. */
  claims?: string[];
}

export interface GuardedTree {
  /** The turn that its holds were taken in. */
  turn: number;
  head: string | null;
  requireMet: boolean;
  topics: Record<string, Hold>;
  /** The kept copy of each record, by its path. */
  records: Record<string, string>;
  /** Problems, by their keys: those that are not the agent's, were last reported, and blocked a stop. */
  inherited: string[];
  reportedToAgent: string[];
  sentBack: string[];
}

export interface Session {
  format: 2;
  began: number;
  turn: number;
  /** By the top of each work tree, or the folder where there is none. */
  trees: Record<string, GuardedTree>;

  /** The last stop was turned back only for unmet checks. */
  heldForChecks: boolean;
  /** For the person, at the next stop. */
  notes: string[];
  /** In this turn. */
  reportedToUser: string[];
  /** Names the goals that the agent was last told of. */
  briefing: string;
}

export const SESSION_FILE = 'guard.json';
const KEPT_DAYS = 30;

export function newSession(): Session {
  return {
    format: 2,
    began: Date.now(),
    turn: 0,
    trees: {},

    heldForChecks: false,
    notes: [],
    reportedToUser: [],
    briefing: '',
  };
}

export function newTree(): GuardedTree {
  return {
    turn: -1,
    head: null,
    requireMet: false,
    topics: {},
    records: {},
    inherited: [],
    reportedToAgent: [],
    sentBack: [],
  };
}

/** Undefined at a conversation's first event. Where the file is damaged, only a person's prompt starts afresh. */
export function loadSession(workspace: Workspace, event: GuardEvent): Session | undefined {
  const stored = workspace.readFromDisk(sessionFile(event, SESSION_FILE), MAX_RECORD_BYTES);
  if (!stored) return undefined;

  const session = stored.value;
  const trees = Object.values(objectOf(objectOf(session).trees));
  if (validators.session(session) && trees.every((tree) => validators.guardedTree(tree))) {
    return session as Session;
  }
  const fault = `its record of this conversation, in ${sessionFile(event, '')}, is damaged`;
  if (event.type !== 'prompt') throw new Error(fault);
  // The log of its tools still tells what is owed.
  return { ...newSession(), notes: [`The guard began afresh, because ${fault}.`] };
}

export function saveSession({ host }: Workspace, event: GuardEvent, session: Session): void {
  host.save(sessionFile(event, SESSION_FILE), JSON.stringify(session));
}

export function forgetOldSessions({ host }: Workspace): void {
  for (const folder of host.namesIn(sessionsFolder()).map((name) => join(sessionsFolder(), name))) {
    const isOld = Date.now() - host.fileRevisionOf(folder) > KEPT_DAYS * DAY;
    if (isOld) ignoreIoErrors(() => host.removeTree(folder));
  }
}
