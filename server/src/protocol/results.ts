// What operations return. These shapes are the command line's JSON output, so a field that goes needs a line in the changelog.
import type { CheckState, CheckStatus, Easing, Proof } from './proof';
import type { StepChanges, StepStatus } from './steps';
import type { Dispute, Finish } from './tests';

export interface Revision {
  rationale: string;
  changed: string[];
  date: string;
  alias?: string;
  git_sha?: string;
}

export interface Counts {
  members: number;
  carry: number;
  stale: number;
  excluded: number;
  gap: string[];
  /** Findings in archive/ that would be members. */
  archived: number;
  /** The version's content is lost, so its members file stands in. */
  recorded: boolean;
}

export interface Status {
  version: string;
  members: string[];
  stale: string[];
  excluded: string[];
  gap_dimensions: string[];
  recorded: boolean;
  /** The version that goal.json was edited from, while the edit is not minted. */
  draft_of: string | null;
  unreadable: { path: string; message: string }[];
}

/** A research goal gathers findings. A command goal has none, and its commands decide it. */
export type KindName = 'research' | 'command' | 'task';

export interface GoalHeading {
  kind: KindName;
  statement: string;
  /** Whether what was last run or proved rests on today's evidence. Null where there is nothing, or no telling. */
  current: boolean | null;
  /** How a task ended. Null while it goes on, and for any other goal. */
  finished: Finish | null;
  disputes: Dispute[];
}

export interface FullStatus extends Status, GoalHeading {
  /** The ids in the version's members file, which is what it had then. Null where it has none. */
  recorded_members: string[] | null;
  verdict: CheckStatus;
  open_checks: string[];
  /** Findings in archive/ that would be members. */
  archived: string[];
  /** For a task with a plan. */
  steps?: StepStatus[] | undefined;
}

export type MembershipStatus = 'carry' | 'reverify' | 'excluded' | 'falsified' | 'outside' | 'archived';

export interface FindingRow {
  id: string;
  title: string;
  dimension: string;
  /** Null for an exclusion that has outlived its finding. */
  path: string | null;
  standing: MembershipStatus;
  note: string;
}

export interface ReshapeResult extends Status {
  supersedes: string;
  dropped: string[];
  changed: string[];
  /** The checks that it eases and that were not met, by id and in full. */
  eased: string[];
  easings: Easing[];
  open_checks: string[];
  /** For a task with a plan. */
  steps?: StepChanges;
  /** For a preview: the findings that would serve the new version, be excluded from it, or be dropped. */
  rows?: FindingRow[];
}

export interface UpdateResult extends Status {
  /** The line that makes the harness research the delta, where there is a harness. */
  harness_command: string | null;
  /** The stale findings that the harness would skip, until `regate` has cleared their dates. */
  to_regate: string[];
  /** Where a researcher starts: the harness's folder, or else the topic's. */
  directory: string;
  open_checks: string[];
  /** The findings of an unfinished earlier run, stamped now. */
  stamped: string[];
  /** The file that GOALPOST_DELTA names, once a run has begun. */
  delta_file?: string;
}

export interface FindingLink {
  title: string;
  path: string | null;
}

export interface RunResult extends Status {
  /** The researcher was stopped by a signal. */
  interrupted: boolean;
  /** Why the researcher failed, if it did. */
  failure: string | null;
  /** The findings that a person added or verified meanwhile. They close nothing for the run. */
  by_person: string[];
  stamped: string[];
  open_checks: string[];
  closed: { gap_dimensions: string[]; stale: string[]; checks: string[] };
  /** The findings of `stamped` and `closed.stale`, where they were asked for. */
  rows?: Record<'added' | 're-verified', FindingLink[]>;
}

export interface LogEntry {
  version: string;
  supersedes: string | null;
  revision: Revision | null;
  current: boolean;
  retired: boolean;
  forked: boolean;
  /** Two for a merge. */
  parents: string[];
  /** Its latest receipt that is intact. */
  proof: Proof | null;
  eased: Easing[];
  /** The file that holds its content, if one does. */
  path: string | null;
}

export interface TopicSummary extends GoalHeading {
  topic: string;
  name: string;
  /** The current version. Null where nothing shows what that is. */
  version: string | null;
  /** A command stands as it did when it was last run or proved, if that was on today's evidence. */
  verdict: CheckStatus;
  state: string;

  /** Those of goal.json as the user sees it, each with its line. */
  checks: (CheckState & { line: number })[];
  /** What is due in the current version. */
  stale: number;
  gap_dimensions: string[];
  open_checks: string[];
  unfinished_run: boolean;
  /** The versions whose snapshot does not hash to its name. */
  damaged_snapshots: string[];
  /** Findings that serve no version as they stand. Those in quarantine/ count as falsified. */
  set_aside: { falsified: number; archived: number };
  /** Oldest first. Counts are absent while findings are being read, or if they cannot be known. */
  versions: (LogEntry & { counts: Counts | undefined })[];
}

export interface Comparison {
  from: string;
  to: string;
  changed: string[];
  eased: string[];
  entering: string[];
  leaving: string[];
  stale: string[];
  gap_dimensions: string[];
  texts?: { from: string; to: string };
}

export interface Explanation {
  id: string;
  title: string;
  dimension: string;
  gathered_under: string | null;
  freshness: string;
  versions: { version: string; alias: string | null; current: boolean; member: boolean; reason: string }[];
}

export interface CorpusCell {
  fresh: number;
  stale: number;
  archived: number;
  /** The next day on which a member goes stale. */
  next: string | null;
}

export interface CorpusPicture {
  name: string;
  dimensions: string[];
  /** Newest first. A cell is null where the version lacks the dimension; `cells` is null where it is lost. */
  versions: (LogEntry & { cells: (CorpusCell | null)[] | null })[];
  /** For the current version, soonest first. */
  expiries: { date: string; findings: number; dimensions: string[] }[];
}

export interface DimensionChoice {
  id: string;
  description: string;
  inGoal: boolean;
  findings: number;
}

export interface ReviewFinding {
  code: string;
  severity: string;
  summary: string;
  recommendation: string;
  specialist: string;
  round: number;
}

/** A reviewer's verdict on one round, and why. */
export interface ReviewVerdict {
  specialist: string;
  round: number;
  verdict: string;
  rationale: string;
}

export interface PlanSummary {
  id: string;
  folder: string;
  status: string;
  reason: string;
  /** Why it failed or needed attention, which a retry's reason hides. */
  cause: string | null;
  /** It is interrupted only in that its planner has not finished yet. */
  running: boolean;
  proposal: string | null;
  /** The `harn` command that it waits for, and whatever else there is to say of that. */
  next: string | null;
  next_note: string;
  /** Null unless it is proposed. */
  approvable: boolean | null;
  blockers: string[];
  /** A fixed text may take the place of its proposal. */
  replaceable: boolean;
  /** For each round, whether its text survives. */
  rounds: boolean[];
  review_findings: ReviewFinding[];
  review_verdicts: ReviewVerdict[];
}

export interface WorkSummary {
  id: string;
  title: string;
  state: string;
  next_action: string;
  /** Why it is blocked. */
  reason: string | null;
  /** The `harn` command that a person must run for it. */
  next: string | null;
  path: string;
}

export interface GovernorSummary {
  governor: string;
  name: string;
  title: string;
  /** The folder that `harn` is run from. */
  project: string;
  unreadable: string | null;
  /** The `harn` command that it waits for, while it has no plan and is not running. */
  next: string | null;
  plans: PlanSummary[];
  work: WorkSummary[];
}

export function isMember(status: MembershipStatus): boolean {
  return status === 'carry' || status === 'reverify';
}
