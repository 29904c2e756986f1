// Inspects a work tree: its topics, what the agent is held to there, and what is wrong that is the agent's doing.
import { basename, join } from 'node:path';
import { discoverIn } from '../base/store/discovery';
import { isWithin } from '../base/store/paths';
import { gitLine, isInOtherWorktree, workTreeOf } from '../base/store/repository';
import { Workspace } from '../base/store/workspace';
import type { GoalFolder } from '../goal/goal-folder';
import { loadActiveTaskIn, projectAround, tasksAbandonedByAgent } from '../goal/nearby';
import { adoptSandboxedStarts } from '../goal/started-tasks';
import { loadTopic } from '../goal/topics';
import type { EventContext, Inspection } from './context';
import { adoptEditorChanges, carryHoldOver, noteNewFindings, requiresMet, takeHold } from './holds';
import { destroyedRecords, diagnoseProject, type GuardProblem, lostVersions } from './problems';
import { keepTaskCopies, putBackTasks, releaseRemovedByPerson } from './removed-tasks';
import { type GuardedTree, newTree } from './session';
import { sessionFile } from './session-files';
import { startWatch, withFiles } from './watch';

/** The work tree, so that an agent in a subfolder is guarded too. */
export function rootAround(workspace: Workspace, path: string): string {
  return workTreeOf(workspace, path) ?? projectAround(workspace, path);
}

/** Those that were found, the tasks that hold an agent, and those that were held and still have anything left. */
async function loadTopics(workspace: Workspace, root: string, tree: GuardedTree): Promise<GoalFolder[]> {
  const hasRemains = (folder: string): boolean =>
    ['goal.json', 'goals'].some((name) => workspace.host.statOf(join(folder, name)));
  const found = [...workspace.seenTopics].filter(
    (folder) => isWithin(folder, root) && !isInOtherWorktree(workspace, root, folder),
  );
  const folders = new Set(
    [
      found,
      (await loadActiveTaskIn(workspace, root)) ?? [],
      tasksAbandonedByAgent(workspace, root),
      Object.keys(tree.topics).filter(hasRemains),
    ].flat(),
  );

  const topics: GoalFolder[] = [];
  for (const folder of [...folders].sort()) topics.push(await loadTopic(workspace, folder));
  return topics;
}

/** Whether HEAD has left the line that it was on, as it does in a checkout or a reset, and not in a commit. */
async function hasSwitched({ host }: Workspace, root: string, tree: GuardedTree): Promise<boolean> {
  const before = tree.head;
  tree.head = (await gitLine(host, root, 'rev-parse', '--verify', 'HEAD')) ?? null;
  if (before === null || tree.head === null || before === tree.head) return false;
  return (await gitLine(host, root, 'merge-base', '--is-ancestor', before, tree.head)) === undefined;
}

/** What a checkout has taken away is still in git. Returns what the person must hear. */
function followCheckout(tree: GuardedTree, topics: readonly GoalFolder[]): string[] {
  tree.records = {};
  return Object.entries(tree.topics).flatMap(([folder, { version, isHeld }]) => {
    if (
      version === null ||
      topics.some((topic) => topic.folder === folder && topic.saved && topic.lineage.has(version))
    ) {
      return [];
    }
    delete tree.topics[folder];
    return isHeld
      ? [
          `${basename(folder)} ${version} is not on the branch that is checked out now, so the agent is not held to it.`,
        ]
      : [];
  });
}

async function followTopics(
  eventContext: EventContext,
  root: string,
  tree: GuardedTree,
  topics: readonly GoalFolder[],
  earlier: GuardedTree['topics'],
): Promise<void> {
  for (const topic of topics) {
    let hold = tree.topics[topic.folder];
    if (!hold) {
      hold = await takeHold(topic, tree, eventContext.isTurnStart, earlier[topic.folder]);
      carryHoldOver(topic, root, hold, eventContext.session);
      tree.topics[topic.folder] = hold;
    }
    adoptEditorChanges(topic, hold, eventContext.authorship.since);
    noteNewFindings(topic, hold);
  }
}

function isAgentsProblem({ authorship }: EventContext, { path }: GuardProblem): boolean {
  return authorship.mayHaveWritten && (!authorship.hasChanged(path) || authorship.isOurs(path));
}

export async function inspectTree(eventContext: EventContext, root: string): Promise<Inspection> {
  const { event, session } = eventContext;
  const workspace = new Workspace({ clock: eventContext.clock, cwd: root, isGuard: true });
  const known = session.trees[root];
  const tree = known ?? newTree();
  const earlier = tree.topics;
  const isNewTurn = tree.turn !== session.turn;
  if (isNewTurn) {
    Object.assign(tree, {
      turn: session.turn,
      requireMet: requiresMet(workspace, root),
      topics: {},
      records: {},
      sentBack: [],
    });
  }

  adoptSandboxedStarts(workspace, root);
  const isSwitched = tree.head !== null && (await hasSwitched(workspace, root, tree));
  if (!isSwitched) releaseRemovedByPerson(eventContext, workspace, tree);
  // While its tools run, it may be about to bring one back itself.
  if (!isSwitched && event.type !== 'after tools') await putBackTasks(eventContext, workspace, root, tree);

  const discovery = await discoverIn(workspace, [root]);
  const topics = await loadTopics(workspace, root, tree);
  const watch = startWatch(workspace, root, topics, discovery);
  // With nothing to guard, git is not asked.
  if (tree.head === null && topics.length > 0) await hasSwitched(workspace, root, tree);
  const diagnosed = await diagnoseProject(workspace, root, known && !isSwitched ? session.began - 1000 : 0);

  if (isSwitched && !eventContext.isTurnStart) session.notes.push(...followCheckout(tree, topics));
  await followTopics(eventContext, root, tree, topics, earlier);
  session.trees[root] = tree;

  const all = [
    ...diagnosed.problems,
    ...destroyedRecords(workspace, root, tree, topics, sessionFile(event, 'copies')),
    ...lostVersions(root, tree, topics),
  ];
  const isInherited = (problem: GuardProblem): boolean =>
    isNewTurn || isSwitched || !isAgentsProblem(eventContext, problem);
  const inherited = new Set([...tree.inherited, ...all.filter(isInherited).map(({ key }) => key)]);
  tree.inherited = [...inherited];

  const inspection = {
    root,
    workspace,
    tree,
    topics,
    problems: all.filter(({ key }) => !inherited.has(key)),
    isEmpty: diagnosed.files.length + Object.keys(tree.topics).length === 0,
    watch: withFiles(watch, diagnosed.files),
  };
  if (!inspection.problems.some(({ blocksStop }) => blocksStop)) keepTaskCopies(eventContext, inspection);
  return inspection;
}
