// What an agent is held to in a turn. Only a person loosens that: between turns, or through the editor.
import { join, relative } from 'node:path';
import { sha256 } from '../base/json/canonical';
import { numberOf, objectOf } from '../base/json/values';
import { commonGitFolderOf } from '../base/store/repository';
import { settingsPath } from '../base/store/settings';
import { Workspace } from '../base/store/workspace';
import { editorChangesOf } from '../goal/editor-changes';
import type { Goal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { keepVersion } from '../goal/kept-copies';
import { evidenceFor, findingsIn, kindOf } from '../goal/kind';
import { finishOf } from '../goal/life';
import type { Judgement } from '../goal/log';
import { activeTaskIn, tasksAbandonedByAgent } from '../goal/nearby';
import { allowedCommands } from '../goal/proof/consent';
import { easedVersions } from '../goal/proof/eased-by';
import { contentOf } from '../goal/versions';
import type { GuardedTree, Hold, Session } from './session';

const DEFAULT_ROUNDS = 3;
/** An agent overrides a guard that refuses too often in a row, and the person would then be told nothing. */
const MOST_ROUNDS = 7;

/** Empty for a goal that is read from no other file. */
export function planPathsOf(topic: GoalFolder, goal = topic.saved): string[] {
  return [(goal && kindOf(topic, goal).steps?.pathOf(topic, goal)) ?? []].flat();
}

function planTextOf(topic: GoalFolder, goal: Goal): string[] {
  return planPathsOf(topic, goal).map((path) => topic.workspace.readFromDisk(path)?.text ?? '');
}

/** The step of each claim, by a key that is the same for as long as the log has the line. */
export function claimedStepsIn({ log }: GoalFolder): Map<string, string> {
  const claims = log.events.filter((entry) => entry.event === 'claimed');
  return new Map(claims.map((entry) => [sha256(JSON.stringify(entry)).slice(0, 12), entry.step]));
}

/** Differs once the goal, its plan, its log or its evidence has changed. Empty where the evidence cannot be told. */
export async function workStateOf(topic: GoalFolder, goal: Goal): Promise<string> {
  const evidence = evidenceFor(topic, goal);
  await evidence.load();
  const { value } = evidence.fingerprint();
  const plan = planTextOf(topic, goal);
  return value === undefined
    ? ''
    : [topic.saved?.id, topic.log.events.length, value, ...plan.map((text) => sha256(text))].join(' ');
}

/** By a key that is the same for as long as the log has the line. */
export function judgementsIn({ log }: GoalFolder): Map<string, Judgement> {
  const judgements = log.events.filter((entry) => entry.event === 'judged');
  return new Map(judgements.map((entry) => [sha256(JSON.stringify(entry)), entry]));
}

/** By the settings nearest to a folder. */
export function requiresMet(workspace: Workspace, folder: string): boolean {
  const path = settingsPath(workspace, join(folder, 'goal.json'));
  const settings = objectOf(path && workspace.files.peek(path)?.value);
  return objectOf(settings.guard).requireMet === true;
}

/** The current version or, where an agent has eased a task and no person has confirmed that, the one before. */
function versionByPerson(topic: GoalFolder): string | undefined {
  const { lineage } = topic;
  const goal = contentOf(topic, lineage.current ?? '');
  const eased =
    goal && kindOf(topic, goal).needsPerson
      ? easedVersions(topic).find(({ by }) => by === 'agent')
      : undefined;
  return (eased && lineage.step(eased.version)?.supersedes) ?? lineage.current;
}

/** The goal that a hold is of. One that was still being written is taken as it is now. */
export function heldGoal(topic: GoalFolder, { version }: Hold): Goal | undefined {
  return contentOf(topic, version ?? topic.lineage.current ?? '');
}

/** `isTurnStart` is false for a topic that is first seen during a turn. `earlier` is from the turn before. */
export async function takeHold(
  topic: GoalFolder,
  tree: GuardedTree,
  isTurnStart: boolean,
  earlier: Hold | undefined,
): Promise<Hold> {
  const { workspace, lineage, folder, seenVersions } = topic;
  const goal = contentOf(topic, versionByPerson(topic) ?? '');
  const kind = kindOf(topic, goal);
  const tasks = [activeTaskIn(workspace, workspace.cwd), ...tasksAbandonedByAgent(workspace, workspace.cwd)];
  const isActive = tasks.includes(folder);
  const mustBeMet = requiresMet(workspace, folder) || (!isTurnStart && tree.requireMet);
  const isHeld = kind.holdsAgent({ isActive, requiresMet: mustBeMet });
  const isBeingWritten = !isTurnStart && lineage.isNew && !kind.needsPerson;

  // Once an agent works toward a new goal, it is no longer one to be edited freely.
  if (goal && lineage.isNew && !isBeingWritten) {
    keepVersion(workspace, folder, goal, seenVersions, { inUse: true });
  }
  const rounds = numberOf(objectOf(goal?.content.bound).max_rounds) ?? DEFAULT_ROUNDS;
  return {
    version: goal && !isBeingWritten ? goal.id : null,
    isHeld,
    isActive,
    hasLeftWork: earlier?.hasLeftWork,
    wasAbandoned: isTurnStart && finishOf(topic) !== undefined,
    commands: goal && !isBeingWritten ? allowedCommands(topic, goal) : null,
    maxRounds: Math.min(MOST_ROUNDS, rounds),
    rounds: 0,
    mark: goal && isHeld && isTurnStart ? await workStateOf(topic, goal) : '',
    sentBackOn: '',
    last: isBeingWritten ? null : (lineage.current ?? null),
    known: isBeingWritten ? [] : (findingsIn(topic)?.ids() ?? []),
    origins: earlier?.origins ?? {},
    claims: [...claimedStepsIn(topic).keys()],
    judgements: isBeingWritten ? [] : [...judgementsIn(topic).keys()],
  };
}

/** A worktree that the agent moves to is no way out: its copy of a topic is held as the first was. */
export function carryHoldOver(topic: GoalFolder, root: string, hold: Hold, session: Session): void {
  const { workspace } = topic;
  const isSibling = (other: string): boolean =>
    other !== root && commonGitFolderOf(workspace, other) === commonGitFolderOf(workspace, root);
  const [first] = Object.entries(session.trees)
    .filter(([other, { turn }]) => turn === session.turn && isSibling(other))
    .flatMap(
      ([other, { topics }]) =>
        topics[topic.folder] ?? topics[join(other, relative(root, topic.folder))] ?? [],
    );
  if (!first?.version || !topic.lineage.has(first.version)) return;

  const { version, isHeld, isActive, commands } = first;
  Object.assign(hold, { version, isHeld, isActive, commands });
}

/** What a person has done in the editor holds at once. */
export function adoptEditorChanges(topic: GoalFolder, hold: Hold, since: number): void {
  const { version, commands, finished } = editorChangesOf(topic, since);
  if (version !== undefined && topic.lineage.has(version)) hold.version = version;
  if (commands) hold.commands = commands;
  if (finished) Object.assign(hold, { isHeld: false, isActive: false });
}

/** A new finding was gathered under the version at the last inspection, unless only a later one has its dimension. */
export function noteNewFindings(topic: GoalFolder, hold: Hold): void {
  const { lineage } = topic;
  const { current } = lineage;
  const findings = findingsIn(topic);
  const added = findings?.withoutOrigin(hold.known);
  if (!findings || !added || current === undefined) return;

  const last = hold.last !== null && lineage.has(hold.last) ? contentOf(topic, hold.last) : undefined;
  for (const { id, dimension } of added) {
    hold.origins[id] = last?.dimensions.includes(dimension) ? last.id : current;
  }
  hold.last = current;
  hold.known = [...new Set([...hold.known, ...findings.ids()])];
}
