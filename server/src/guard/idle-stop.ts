// Leaves word for the next hook of whether a stop, with nothing further changed, would have anything to say.
import { commandsOf } from '../goal/checks/verify';
import { lastCodeFingerprint, loadCode } from '../goal/evidence/code-fingerprints';
import type { EventContext, Inspection } from './context';
import { heldGoal, workStateOf } from './holds';
import { loosenings } from './loosenings';
import { type Watch, WATCH_FILE } from './quick-answers';
import { removedTasksIn } from './removed-tasks';
import { SESSION_FILE } from './session';
import { sessionFile } from './session-files';
import { withFiles } from './watch';

async function idleStopOf(inspection: Inspection): Promise<Watch['idleStop']> {
  const { workspace, root, tree, topics, problems } = inspection;
  if (problems.length > 0 || removedTasksIn(inspection).length > 0) return undefined;

  let restsOnCode = false;
  for (const topic of topics) {
    const hold = tree.topics[topic.folder];
    if (!hold || Object.keys(hold.origins).length > 0 || loosenings(topic, hold).length > 0) return undefined;

    const goal = hold.isHeld ? heldGoal(topic, hold) : undefined;
    if (!goal) continue;
    if (hold.mark === '' || hold.sentBackOn !== '' || hold.mark !== (await workStateOf(topic, goal))) {
      return undefined;
    }
    restsOnCode ||= commandsOf(goal).length > 0;
  }
  if (!restsOnCode) return { code: null };

  const source = { folder: root, commit: undefined };
  await loadCode(workspace, source);
  const { value } = lastCodeFingerprint(workspace, source);
  return value === undefined ? undefined : { code: value };
}

export async function saveWatch(
  { event, session }: EventContext,
  [inspection, ...others]: readonly Inspection[],
): Promise<void> {
  if (!inspection) return;
  const idleStop = others.length === 0 ? await idleStopOf(inspection) : undefined;
  // A damaged record of the conversation is then noticed.
  const watch = {
    ...withFiles(inspection.watch, [sessionFile(event, SESSION_FILE)]),
    idleStop,
    hasNotes:
      session.notes.length > 0 ||
      Object.values(inspection.tree.topics).some(({ hasLeftWork }) => hasLeftWork),
  };
  inspection.workspace.host.save(sessionFile(event, WATCH_FILE), JSON.stringify(watch));
}
