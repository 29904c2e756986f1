// A task as it is put before a person: on the command line, in a pull request and in the editor.
import type { CheckStatus, Decision } from './proof';
import type { StepStatus } from './steps';
import type { Dispute, Finish, TestId, TestOutcome, TestsResult } from './tests';

export type Headline = 'NEEDS YOU' | 'MET' | 'NOT MET' | 'UNKNOWN' | 'FINISHED' | 'ABANDONED';

/** A version that asks less than the one before it. */
export interface EasedVersion {
  version: string;
  rationale: string | null;
  changed: string[];
  /** "agent" is whoever was not shown to be a person. "unknown" is where the log does not tell of it. */
  by: 'person' | 'agent' | 'unknown';
}

export interface TestFileChange {
  path: string;
  /** An extended file has all the lines that it had. */
  how: 'added' | 'extended' | 'changed' | 'removed';
  /** It already differed when the task began. */
  before_task: boolean;
}

export interface TaskReview extends Decision {
  name: string;
  statement: string;
  headline: Headline;
  finished: Finish | null;
  abandoned_without_person: boolean;
  /** The checks were decided on today's code. */
  is_current: boolean;
  /** The version that goal.json was edited from, while that edit is not minted. */
  draft_of: string | null;
  command: string;
  /** Where it runs, from the top of the repository. */
  run_in: string;
  targets: TestId[];
  known_failures: number;
  passed_at_start: number;
  refactor: boolean;
  /** Null while the tests are not decided. */
  tests: TestsResult | null;
  /** Null for a task with no plan. */
  steps: StepStatus[] | null;
  /** Those of `open` and `broken` that are not changed tests, and so are for the worker. */
  failing: { open: TestOutcome[]; broken: TestOutcome[] };
  /** Those of the changed test files that set up the runner. */
  changed_settings: string[];
  disputes: Dispute[];
  /** How many versions it has had. */
  versions: number;
  eased: EasedVersion[];
}

export interface ActiveTask {
  topic: string;
  statement: string;
  headline: Headline;
  /** Such as "2/5", for a task with a plan. */
  progress?: string | undefined;
}

/** What a lens in a test file says. */
export interface TestLens {
  /** From 0. */
  line: number;
  words: string;
  topic: string;
  /** Where it can be compared with its pinned text. */
  changed?: TestId;
  /** Markdown, for a test that a step has claimed. */
  hover?: string;
  /** It waits for a person to accept it. */
  canAccept?: boolean;
}

export const HEADLINE_STATUSES: Record<Headline, CheckStatus> = {
  'NEEDS YOU': 'unknown',
  MET: 'met',
  'NOT MET': 'unmet',
  UNKNOWN: 'unknown',
  FINISHED: 'met',
  ABANDONED: 'unknown',
};
