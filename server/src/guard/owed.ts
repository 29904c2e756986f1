// What an agent owes: the goals that it has worked on since a stop last decided them.
import { basename, join } from 'node:path';
import { commonGitFolderOf, gitLine, isLinkedWorktree, workTreeOf } from '../base/store/repository';
import { settingsPath } from '../base/store/settings';
import { filesOfCode, listWorkTree } from '../change/code-listing';
import type { Goal } from '../goal/goal';
import type { GoalFolder } from '../goal/goal-folder';
import { evidenceFor, findingsIn } from '../goal/kind';
import { consentPlaceOf } from '../goal/proof/consent';
import { loadTopic } from '../goal/topics';
import type { Author } from './authorship';
import type { EventContext, Inspection } from './context';
import { heldGoal, planPathsOf, takeHold, workStateOf } from './holds';
import { loosenings } from './loosenings';
import type { Hold } from './session';

/** A topic, and what the agent is held to in it. */
export interface Held {
  inspection: Inspection;
  folder: string;
  hold: Hold;
}

export interface OwedWork {
  goals: (Held & { goal: Goal })[];
  /** For the person: work that may be the agent's, and that it is not held to. */
  doubts: string[];
}

export function holdsIn(inspections: readonly Inspection[]): Held[] {
  return inspections.flatMap((inspection) =>
    inspection.topics.flatMap(({ folder }) => {
      const hold = inspection.tree.topics[folder];
      return hold ? [{ inspection, folder, hold }] : [];
    }),
  );
}

/** Making a worktree writes each of its files, and is no work on them. */
async function isFreshCheckout(
  { authorship, host }: EventContext,
  { workspace, root }: Inspection,
): Promise<boolean> {
  if (!isLinkedWorktree(workspace, root) || !authorship.hasChanged(join(root, '.git'))) return false;
  const visited = (await gitLine(host, root, 'reflog', '--format=%H'))?.split('\n') ?? [];
  return new Set(visited).size === 1 && (await gitLine(host, root, 'status', '--porcelain')) === '';
}

/** Who has changed the goal or its evidence. */
async function authorOfWork(
  eventContext: EventContext,
  { inspection, hold }: Held,
  topic: GoalFolder,
  goal: Goal,
): Promise<Author> {
  const { authorship } = eventContext;
  const { root, workspace } = inspection;
  if (hold.sentBackOn !== '') return 'agent';
  if (!authorship.mayHaveWritten) return 'other';

  const workState = await workStateOf(topic, goal);
  if (workState === '') return 'agent';
  if (workState === hold.mark || (await isFreshCheckout(eventContext, inspection))) return 'other';

  const code = (await evidenceFor(topic, goal).observe()).files('code');
  if (code && authorship.hasEditedIn(workTreeOf(workspace, root) ?? root)) return 'agent';
  return authorship.authorOfAny(root, [
    topic.paths.goal,
    topic.paths.log,
    ...planPathsOf(topic, goal),
    ...(findingsIn(topic)?.files() ?? []).map(({ path }) => path),
    ...[...(code?.keys() ?? [])].map((path) => join(root, path)),
  ]);
}

/** A worktree that was made before a task began, or while it was not committed, does not have it. */
async function findWorkBesideTask(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<string[]> {
  const active = holdsIn(inspections).filter(({ hold }) => hold.isActive);
  const doubts: string[] = [];
  for (const other of inspections.filter((each) => !active.some(({ inspection }) => inspection === each))) {
    const { workspace, root } = other;
    const task = active.find(
      ({ inspection }) =>
        commonGitFolderOf(workspace, inspection.root) === commonGitFolderOf(workspace, root),
    );
    if (!task || (await isFreshCheckout(eventContext, other))) continue;

    const paths = [...filesOfCode(await listWorkTree(workspace, root)).keys()].map((path) =>
      join(root, path),
    );
    if (eventContext.authorship.authorOfAny(root, paths) !== 'agent') continue;
    doubts.push(
      `The agent worked in ${root}, where ${basename(task.folder)} is not active. That work is not checked.`,
    );
  }
  return doubts;
}

export async function findOwedWork(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<OwedWork> {
  const owed: OwedWork = { goals: [], doubts: await findWorkBesideTask(eventContext, inspections) };
  for (const held of holdsIn(inspections).filter(({ hold }) => hold.isHeld)) {
    const topic = await loadTopic(held.inspection.workspace, held.folder);
    const goal = heldGoal(topic, held.hold);
    if (!goal) continue;

    const author = await authorOfWork(eventContext, held, topic, goal);
    if (author === 'agent') owed.goals.push({ ...held, goal });
    if (author === 'other' && held.hold.hasLeftWork) {
      owed.doubts.push(
        `${topic.name} is not checked: another conversation changed it, and has not come to a stop. \`goalpost checks\` decides it.`,
      );
    }
    if (author === 'unknown') {
      owed.doubts.push(
        `${topic.name} is not checked: files changed between the agent's commands, and whether it changed them too is not known. \`goalpost checks\` decides it.`,
      );
    }
  }
  return owed;
}

function isLoosenedByPerson({ authorship }: EventContext, topic: GoalFolder): boolean {
  const { workspace, paths, saved } = topic;
  const files = [
    paths.goal,
    paths.log,
    consentPlaceOf(topic, saved).path,
    settingsPath(workspace, paths.goal) ?? [],
  ];
  const changed = files.flat().filter((path) => authorship.hasChanged(path));
  return changed.length > 0 && !changed.some((path) => authorship.isOurs(path));
}

/**
 * A prompt has come before a stop decided the work. Returns whether anything is owed. The holds then stand, with
 * their rounds renewed, but for those whose goals the person has changed meanwhile.
 */
export async function carryOwedWork(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<boolean> {
  const { goals, doubts } = await findOwedWork(eventContext, inspections);
  eventContext.session.notes.push(...doubts);

  let isOwed = goals.length > 0;
  for (const { inspection, folder, hold } of holdsIn(inspections)) {
    const { workspace, tree, problems } = inspection;
    const topic = await loadTopic(workspace, folder);
    if (isLoosenedByPerson(eventContext, topic)) {
      Object.assign(hold, await takeHold(topic, tree, true, hold), { mark: hold.mark });
    }
    Object.assign(hold, { rounds: 0, sentBackOn: '' });
    tree.sentBack = [];
    isOwed ||= loosenings(topic, hold).length > 0 || problems.some(({ blocksStop }) => blocksStop);
  }
  return isOwed;
}
