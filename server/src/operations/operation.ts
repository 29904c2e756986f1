import type { ArgumentsOf, OperationName, ResultOf } from '../shared/operations';
import type { Change } from '../workspace/commit';
import type { Topic } from '../workspace/topic';
import type { Workspace } from '../workspace/workspace';

/** What an operation would do. Preview, dry run and commit all use this one value. */
export type Outcome<Name extends OperationName> = Planned<ResultOf<Name>>;

interface Planned<Result> {
  result: Result;
  report: string[];
  warnings?: string[];
  changes?: Change[];
  /** Runs once the changes are on disk, and never in a dry run. */
  afterCommit?: () => void;
}

type Step<Subject, Name extends OperationName> = (
  subject: Subject,
  args: ArgumentsOf<Name>,
) => Outcome<Name> | Promise<Outcome<Name>>;

export type Operation<Name extends OperationName> =
  | { scope: 'reads topic' | 'writes topic'; plan: Step<Topic, Name> }
  | { scope: 'files'; plan: Step<Workspace, Name> };
