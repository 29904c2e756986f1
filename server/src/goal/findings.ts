// What a goal's folder asks of the findings beside it. Reusing them from version to version is left to kinds/research.
import type { JsonPath } from '../base/json/values';
import type { Kind } from '../base/store/layout';
import type { PlannedChanges } from '../base/write/changes';
import type { Description } from '../core/rule';
import type { CheckResult } from '../protocol/proof';
import type {
  Comparison,
  Counts,
  FindingLink,
  FullStatus,
  ReshapeResult,
  Status,
  TopicSummary,
} from '../protocol/results';
import type { CountedMethod } from './checks/counted';
import type { EvidenceChange, RecordedEvidence } from './evidence/evidence';
import type { Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import type { Cited, LogEvent } from './log';
import { planLogLines } from './record-changes';
import { refuseUnsavedInputs, requireLog } from './require';

/** What findings add to an operation's outcome: fields of its result, and lines before and after its own. */
export interface Addition<Fields> {
  fields: Fields;
  counts: string[];
  sections: string[];
}

export type FindingChanges = Record<
  'added' | 'reverified' | 'falsified' | 'excluded' | 'included' | 'archived' | 'removed',
  { id: string; title: string; note: string }[]
>;

/** Something that an append-only history forbids. */
export type Violation = [Description, Kind, path: string, message: string, token?: JsonPath];

/** The findings that a new version is to leave out or take back in. */
export interface MemberChoices {
  exclude?: string[] | undefined;
  include?: string[] | undefined;
  preview?: boolean | undefined;
}

export type MemberChanges = Pick<Comparison, 'entering' | 'leaving' | 'stale' | 'gap_dimensions'>;

export interface Findings {
  isLoaded: boolean;
  /** Reads them all. False where the user cancelled that. */
  load(): Promise<boolean>;
  /** Reads whatever else their rules will ask for. */
  loadForRules(): Promise<void>;
  /** Refuses unless the members of these versions can be known. */
  require(versions: readonly string[]): void;
  /** Why a version's members cannot be known, however long one waits. */
  obstacle(version: string): string | undefined;
  unreadable(): Status['unreadable'];
  /** The closed files that an editor should check. */
  suspectFiles(): Promise<string[]>;

  files(): { path: string; fileRevision: number }[];
  ids(): string[];
  /** Those that name no version as their origin, and have none of these ids. Undefined while they cannot be read. */
  withoutOrigin(
    known: Iterable<string>,
  ): { id: string; aliases: readonly string[]; dimension: string }[] | undefined;
  link(id: string): FindingLink;
  exclusions(goal: Goal): { id: string; reason: string | null }[];
  counts(version: string): Counts | undefined;
  /** Or why there are none. Undefined for a version that gathers no findings. */
  countsInWords(version: string): string | undefined;
  setAside(): TopicSummary['set_aside'];

  count(goal: Goal, past: boolean, method: CountedMethod): CheckResult;
  cite(names: readonly string[], version: string): Cited[];
  /** Why a judgement that cites these no longer counts, or else their ids today. */
  follow(cited: readonly Cited[], goal: Goal, past: boolean): CheckResult | string[];
  /** What has become of a receipt's findings. Undefined while they are being read. */
  fate(receipt: RecordedEvidence): EvidenceChange[] | undefined;

  /** `typed` is goal.json, where the status is of that. Undefined for a goal whose format has no dimensions. */
  status(
    version: string,
    typed: Goal | undefined,
  ): Addition<Status & Pick<FullStatus, 'archived' | 'recorded_members'>> | undefined;
  compare(before: Goal, after: Goal, isDraft: boolean): Addition<MemberChanges>;
  changesSince(then: GoalFolder | undefined): FindingChanges;
  violationsSince(then: GoalFolder, ref: string): Iterable<Violation>;

  /** These two plan the log's `events` as well, since exclusions follow them there. */
  planMint(
    draft: Goal,
    base: string,
    events: LogEvent[],
    choices: MemberChoices,
  ): Addition<Status & Pick<ReshapeResult, 'dropped' | 'rows'>> & PlannedChanges;
  planMerge(goal: Goal, parents: string[], events: LogEvent[]): Addition<Status> & PlannedChanges;
  /** Keeps their records true, for a write that does not. It never stands in that write's way. */
  planUpkeep(): PlannedChanges;
}

/** The status of a version that has no findings. */
export function emptyStatus(version: string): Status {
  return {
    version,
    members: [],
    stale: [],
    excluded: [],
    gap_dimensions: [],
    recorded: false,
    draft_of: null,
    unreadable: [],
  };
}

export function noFindingChanges(): FindingChanges {
  return { added: [], reverified: [], falsified: [], excluded: [], included: [], archived: [], removed: [] };
}

/** What a new version records where there are no findings. */
export function withoutFindings(
  topic: GoalFolder,
  version: string,
  events: LogEvent[],
): Addition<Status> & PlannedChanges {
  requireLog(topic);
  refuseUnsavedInputs(topic);
  return {
    fields: emptyStatus(version),
    counts: [],
    sections: [],
    warnings: [],
    changes: planLogLines(topic, events),
  };
}
