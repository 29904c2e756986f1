// Leaves word for the next hook of whether a stop, with nothing further changed, would have anything to say.
import { commandsOf } from '../checks/verify';
import { lastCodeFingerprint, loadCode } from '../evidence/code-fingerprints';
import { heldGoal, markOf } from './holds';
import type { Look, EventContext } from './look';
import { loosenings } from './loosenings';
import { WATCH_FILE, type Watch } from './quick-answers';
import { SESSION_FILE } from './session';
import { sessionFile } from './session-files';
import { withFiles } from './watch';

async function calmOf(look: Look): Promise<Watch['calm']> {
  const { workspace, root, tree, topics, problems } = look;
  if (problems.length > 0) return undefined;

  let restsOnCode = false;
  for (const topic of topics) {
    const hold = tree.topics[topic.folder];
    if (!hold || Object.keys(hold.origins).length > 0 || loosenings(topic, hold).length > 0) return undefined;

    const goal = hold.isHeld ? heldGoal(topic, hold) : undefined;
    if (!goal) continue;
    if (hold.mark === '' || hold.sentBackOn !== '' || hold.mark !== (await markOf(topic, goal))) {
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
  [look, ...others]: readonly Look[],
): Promise<void> {
  if (!look) return;
  const calm = others.length + session.notes.length === 0 ? await calmOf(look) : undefined;
  // A damaged record of the conversation is then noticed.
  const watch = {
    ...withFiles(look.watch, [sessionFile(event, SESSION_FILE)]),
    calm,
    isPending: session.isPending,
  };
  look.workspace.host.save(sessionFile(event, WATCH_FILE), JSON.stringify(watch));
}
