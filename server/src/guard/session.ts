// What the guard remembers of one stretch of an agent's work, in the user's folder.
import { join } from 'node:path';
import { ignoreIoErrors } from '../host/errors';
import type { JsonDocument } from '../json/document';
import * as validators from '../json/validators';
import { objectOf } from '../json/values';
import { DAY } from '../protocol/dates';
import { MAX_RECORD_BYTES } from '../store/layout';
import type { Workspace } from '../store/workspace';
import { sessionFile, type GuardEvent } from './events';

export interface TopicAtStart {
  /** Null for a topic that the agent made, or one with no valid version. */
  version: string | null;
  requireMet: boolean;
  maxRounds: number;
  /** Of the goal and its evidence, to tell whether the agent has worked on it. */
  fingerprint: string;
  /** The version at the last look, and the ids of the findings seen by then. */
  last: string | null;
  known: string[];
  /** The version that each new finding turned up under, until that is recorded in it. */
  origins: Record<string, string>;
  judgements: string[];
  rounds: number;
}

export interface AgentWork {
  root: string;
  began: number;
  topics: Record<string, TopicAtStart>;
  /** The kept copy of each record, by its path. */
  records: Record<string, string>;
  /** Problems, by their keys: those that were there from the start, were last reported, and blocked a stop. */
  inherited: string[];
  reportedToAgent: string[];
  sentBack: string[];
  /** The last stop was turned back only for unmet checks. */
  heldForChecks: boolean;
  reportedToUser: string[];
}

const WORK_FILE = 'work.json';
/** A session that began under an earlier release has this file, with two keys named otherwise. */
const EARLIER_WORK_FILE = 'work.members.json';
const KEPT_DAYS = 30;

export function newWork(root: string): AgentWork {
  return {
    root,
    // A file's time may be a little behind the clock's.
    began: Date.now() - 1000,
    topics: {},
    records: {},
    inherited: [],
    reportedToAgent: [],
    sentBack: [],
    heldForChecks: false,
    reportedToUser: [],
  };
}

/** Undefined at a session's first event. Throws where the file is damaged, since starting afresh would excuse all so far. */
export function loadWork(workspace: Workspace, event: GuardEvent): AgentWork | undefined {
  const read = (name: string): JsonDocument | undefined =>
    workspace.readFromDisk(sessionFile(event, name), MAX_RECORD_BYTES);
  const document = read(WORK_FILE) ?? read(EARLIER_WORK_FILE);
  if (!document) return undefined;

  const { told, said, ...rest } = objectOf(document.value);
  const work = { reportedToAgent: told, reportedToUser: said, ...rest };
  if (!validators.session(work)) {
    throw new Error(`its record of this work, in ${sessionFile(event, '')}, is damaged`);
  }
  return work as AgentWork;
}

export function saveWork({ host }: Workspace, event: GuardEvent, work: AgentWork): void {
  host.save(sessionFile(event, WORK_FILE), JSON.stringify(work));
}

export function forgetOldWork({ host }: Workspace): void {
  const sessions = join(host.stateFolder(), 'sessions');
  for (const folder of host.namesIn(sessions).map((name) => join(sessions, name))) {
    const isOld = Date.now() - host.fileRevisionOf(folder) > KEPT_DAYS * DAY;
    if (isOld) ignoreIoErrors(() => host.removeTree(folder));
  }
}
