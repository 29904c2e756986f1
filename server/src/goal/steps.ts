// What a kind whose goals may have a plan answers for. Its steps stand in a decision as one check.
import type { Change } from '../base/write/changes';
import type { CheckChange, CheckResult, CheckState, CheckText, Decision } from '../protocol/proof';
import type { StepChanges } from '../protocol/steps';
import type { TestsResult } from '../protocol/tests';
import type { Check, Goal } from './goal';
import type { GoalFolder } from './goal-folder';
import type { Judgement, LogEvent } from './log';

export interface ClaimRequest {
  step?: string | undefined;
  /** Parts of the files or names of its tests. */
  by?: string[] | undefined;
}

export interface PlannedClaims {
  events: LogEvent[];
  /** The pinned texts, which go before the log. */
  changes: Change[];
  keepPrivateFiles: () => void;
  /** Why some tick was not taken up. */
  warnings: string[];
}

export interface StepsSupport {
  /** Undefined for a goal with no plan. */
  checkOf(goal: Goal): Check | undefined;
  /** `tests` is how its tests stand. `pending` is about to be added to the log. */
  decide(
    topic: GoalFolder,
    goal: Goal,
    tests: CheckState | undefined,
    pending: readonly LogEvent[],
  ): CheckResult;
  /** A run on the same code says nothing of a claim that it did not know. */
  isOutdated(topic: GoalFolder, goal: Goal, tests: TestsResult, fingerprint: string | undefined): boolean;

  /** The file that its plan is read from. It is no part of the code. */
  pathOf(topic: GoalFolder, goal: Goal): string | undefined;
  /** Whether that file has been edited since the goal was minted. */
  isDraft(topic: GoalFolder, goal: Goal): boolean;
  /** The goal with its plan as that file, or the one given, has it. */
  withPlanFile(topic: GoalFolder, goal: Goal, path: string | undefined, isPreview: boolean): Goal;
  /** Each step that is reworded, dropped or new, as a change to a check. */
  changesOf(before: Goal, after: Goal): CheckChange[];
  compare(
    topic: GoalFolder,
    before: Goal,
    after: Goal,
  ): { steps: StepChanges; sections: string[] } | undefined;

  /** The key of the step that is meant. It refuses before any test has run. */
  requireStep(topic: GoalFolder, goal: Goal, request: ClaimRequest): string | undefined;
  /** The claim that is asked for, and those of the ticks. */
  planClaims(
    topic: GoalFolder,
    goal: Goal,
    decision: Decision,
    request: ClaimRequest,
  ): Promise<PlannedClaims>;
  /** Each step that these keys name, as a check to judge. Undefined where they name none. */
  checksToJudge(
    topic: GoalFolder,
    goal: Goal,
    keys: string,
    judge: Pick<Judgement, 'agent'>,
  ): (CheckText & { id: string })[] | undefined;
}

const STEP_PREFIX = 'step:';

/** In the log, a step is judged and eased as a check with this id, which no written check can have. */
export function checkIdOfStep(key: string): string {
  return STEP_PREFIX + key;
}

export function isStepId(id: string): boolean {
  return id.startsWith(STEP_PREFIX);
}
