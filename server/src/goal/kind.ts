// A kind of goal answers for itself. Nothing outside its folder asks which kind a goal is.
import type { Workspace } from '../base/store/workspace';
import type { CodeFiles } from '../change/code-listing';
import type { ComparedCode } from '../change/file-changes';
import type { ProjectSuite } from '../change/project-suite';
import type { RunMemory } from '../change/runs';
import type { Lens } from '../core/features';
import type { RunControls } from '../protocol/operations';
import type { Decision, RunResult } from '../protocol/proof';
import type { Report } from '../protocol/report';
import type { KindName } from '../protocol/results';
import type { TaskReview, TestFileChange } from '../protocol/task-review';
import type { TestId, TestLists } from '../protocol/tests';
import type { Evidence, Observation } from './evidence/evidence';
import type { Findings } from './findings';
import { type Check, type Goal, writtenChecksOf } from './goal';
import type { GoalFolder } from './goal-folder';
import { baseOfDraft } from './goal-state';
import type { StepsSupport } from './steps';

export interface RunRequest {
  /** What other decisions of the same review have run. */
  sharedRuns?: Map<string, RunMemory> | undefined;
  /** Run every command, allowed or not. */
  run?: boolean | undefined;
  /** Commands that the user has agreed to this once. */
  consent?: readonly string[] | undefined;
  /** These stand in for the consent that is kept. */
  onlyAllowed?: readonly string[] | undefined;
  timeout?: number | undefined;
  /** The ids of the checks to run, if not all. */
  only?: readonly string[] | undefined;
  /** The goal is an earlier version, to be decided as it was. */
  past?: boolean | undefined;
  /** Run no command that was met or unmet on today's evidence. */
  reuse?: boolean | undefined;
  /** For a task: believe nothing of its baseline that a run can show. */
  fromScratch?: boolean | undefined;
  /** For a task: the target, if not the project's own. */
  since?: string | undefined;
  /** For a task: take each changed test as it now is, this once. */
  approve?: boolean | undefined;
}

/** A check that a goal has by its kind, and does not write out. */
interface ImpliedCheck {
  of(goal: Goal): Check | undefined;
  failingAtStart(goal: Goal): TestId[];
  /** `evidence` is as it was just before. */
  run(
    topic: GoalFolder,
    goal: Goal,
    evidence: Observation,
    request: RunRequest & RunControls,
  ): Promise<RunResult>;
  /** Whether whatever meets `now` is sure to meet `was`. */
  isAsStrict(now: Goal, was: Goal): boolean;
  /** It asks less, but only by excusing what fails on the base, and no work has been done. */
  isBeforeWork(topic: GoalFolder, now: Goal, was: Goal): boolean;
}

/** A topic at an earlier commit, beside what it is now. */
export interface TopicPair {
  /** Undefined for a topic that is new. */
  then: GoalFolder | undefined;
  /** Where it has been moved to, or else where it was, even if nothing is left there. */
  now: GoalFolder;
}

/** A goal that a change touches, on today's evidence. Its decision is undefined where goal.json cannot be read. */
export interface DecidedPair extends TopicPair {
  decision: Decision | undefined;
}

/** What a kind that rests on the code adds to a review of a change. */
interface CodeReview {
  testFiles(pair: TopicPair, code: ComparedCode): Promise<TestFileChange[]>;
  /** Without it, a goal is touched once it has new records, or its tests or its verdict differ. */
  isTouched?(pair: TopicPair, hasNewRecords: boolean): boolean;
  /** It is not met, and one of the others answers for that. */
  isHandedOn?(earlier: DecidedPair, all: readonly DecidedPair[]): boolean;
  details?(topic: GoalFolder, goal: Goal, decision: Decision): TaskReview;
  /** A person has accepted this changed test in it, and the test is still as they took it. */
  hasTaken?(pair: DecidedPair, test: TestId, now: CodeFiles): boolean;
  /** How it runs the tests, for a project that does not say. */
  suite?(topic: GoalFolder, goal: Goal): ProjectSuite;
}

export interface GoalKind {
  name: KindName;
  /** The kinds are asked in order. `topic` is undefined where the content alone must tell. */
  claims(goal: Pick<Goal, 'content'>, topic: GoalFolder | undefined): boolean;
  /** `goal` is the harness's format, for which a project's own schema may stand in. */
  schema: 'goal' | 'task';
  /** The text in which a new version is stored, if that is not the text that was typed. */
  layOut?(goal: Goal): Goal;
  /** Words for its lists of objects that differ between two versions, by the list's dotted name. */
  listChanges?(before: Goal, after: Goal): [name: string, lines: string[]][];

  /** What its verdict rests on. With `past` the goal is the version that it was, and no draft that would return to it. */
  evidence(topic: GoalFolder, goal: Goal, past: boolean): Evidence;
  impliedCheck?: ImpliedCheck;
  steps?: StepsSupport;
  /** Where consent to its commands is kept, if not with its folder. */
  consentPlace?(topic: GoalFolder, goal: Goal): { path: string; cwd: string } | undefined;
  /** Its work is over, so its folder may be deleted. */
  hasEnded?(topic: GoalFolder): boolean;
  /** The met receipt with which it has reached the target, if it has. It is then over. */
  findLanding?(topic: GoalFolder): Promise<{ version: string; path: string } | undefined>;
  review?: CodeReview;

  /** Whether an agent may not stop while it is unmet. */
  holdsAgent(turn: { isActive: boolean; requiresMet: boolean }): boolean;
  /** An agent's judgement or easing is only a claim, until a person confirms it. */
  needsPerson: boolean;
  /** What an agent is told of it, if not its verdict and what is due. */
  brief?(topic: GoalFolder, goal: Goal): string[];
  /** The honest way on, for an agent that is sent back. */
  advise?(decision: Decision): string;

  report(topic: GoalFolder, goal: Goal, decision: Decision, testFiles?: readonly TestFileChange[]): Report;
  /** What it adds to the JSON of `checks` and `prove`. */
  fields?(decision: Decision): { tests: TestLists };
  /** Arranges the lenses of its state and its verdict with its own. */
  lenses(topic: GoalFolder, goal: Goal, states: Lens[], verdicts: Lens[]): Lens[];
  /** `unminted` is said of an edit that is no version yet. A `caveat` stands beside every verdict. */
  words: { unminted: string; caveat?: string };
}

export interface Kinds {
  all: readonly GoalKind[];
  /** Reads a goal's folder, with any findings that it may have. */
  open(workspace: Workspace, folder: string): GoalFolder;
  findingsIn(topic: GoalFolder): Findings | undefined;
}

let given: Kinds | undefined;

/** Every kind builds on this folder, so the list of them is handed down from `kinds/all.ts`. */
export function useKinds(list: Kinds): void {
  given = list;
}

export function kinds(): Kinds {
  if (!given) throw new Error('kinds/all.ts has not been loaded.');
  return given;
}

/** A goal that cannot be read is taken as one that says nothing. */
export function kindOf(
  topic: GoalFolder | undefined,
  goal: Pick<Goal, 'content'> = { content: {} },
): GoalKind {
  const kind = kinds().all.find((each) => each.claims(goal, topic));
  if (!kind) throw new Error('No kind claims this goal.');
  return kind;
}

/** Undefined for a folder that can have none, such as a task's. */
export function findingsIn(topic: GoalFolder): Findings | undefined {
  return topic.derive('findings', () => kinds().findingsIn(topic));
}

export function evidenceFor(topic: GoalFolder, goal: Goal, past = false): Evidence {
  return kindOf(topic, goal).evidence(topic, goal, past);
}

/** The implied checks come first. */
export function checksOf(goal: Goal): Check[] {
  return [
    ...kinds().all.flatMap(({ impliedCheck }) => impliedCheck?.of(goal) ?? []),
    ...kinds().all.flatMap(({ steps }) => steps?.checkOf(goal) ?? []),
    ...writtenChecksOf(goal),
  ];
}

/** The version that goal.json, or its plan's file, has been edited from. */
export function baseOfAnyDraft(topic: GoalFolder, goal: Goal): string | undefined {
  const hasEditedPlan = kindOf(topic, goal).steps?.isDraft(topic, goal);
  return baseOfDraft(topic.lineage, goal) ?? (hasEditedPlan ? goal.id : undefined);
}
