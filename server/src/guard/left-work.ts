// Work that another conversation changed, and that no stop has decided. It may have been closed for good. This one
// is not held to that work, so the person is told.
import { join } from 'node:path';
import { treeAround } from '../base/host/hook-io';
import { objectOf } from '../base/json/values';
import { MAX_RECORD_BYTES } from '../base/store/layout';
import { loadTopicWithEvidence } from '../goal/proof/currency';
import { onCurrentEvidence } from '../goal/proof/verdict';
import { ACTIVITY_FILE, mayWrite, placesOf, readActivity, unjudgedActivity } from './activity';
import type { EventContext, Inspection } from './context';
import { heldGoal } from './holds';
import { type Held, holdsIn } from './owed';
import { SESSION_FILE } from './session';
import { sessionKey, sessionsFolder } from './session-files';

const MOST_CONVERSATIONS = 10;

function recentConversations({ host, event }: EventContext): string[] {
  const timeOf = (folder: string): number => host.changeTimeOf(join(folder, ACTIVITY_FILE));
  return host
    .namesIn(sessionsFolder())
    .filter((name) => name !== sessionKey(event))
    .map((name) => join(sessionsFolder(), name))
    .sort((a, b) => timeOf(b) - timeOf(a))
    .slice(0, MOST_CONVERSATIONS);
}

function hasLeftWork(conversation: string, { inspection: { root, workspace }, folder, hold }: Held): boolean {
  const writing = unjudgedActivity(readActivity(join(conversation, ACTIVITY_FILE))).filter(mayWrite);
  if (![...new Set(writing.flatMap(placesOf))].some((place) => treeAround(place) === root)) return false;

  const { trees } = objectOf(
    workspace.readFromDisk(join(conversation, SESSION_FILE), MAX_RECORD_BYTES)?.value,
  );
  const { mark } = objectOf(objectOf(objectOf(objectOf(trees)[root]).topics)[folder]);
  return mark !== undefined && mark !== hold.mark;
}

/** Call it as a conversation begins. */
export async function markLeftWork(
  eventContext: EventContext,
  inspections: readonly Inspection[],
): Promise<void> {
  const holds = holdsIn(inspections).filter(({ hold }) => hold.isHeld);
  const conversations = holds.length > 0 ? recentConversations(eventContext) : [];
  for (const held of holds) {
    if (!conversations.some((conversation) => hasLeftWork(conversation, held))) continue;

    const topic = await loadTopicWithEvidence(held.inspection.workspace, held.folder);
    const goal = heldGoal(topic, held.hold);
    if (goal && onCurrentEvidence(topic, goal).verdict === 'unknown') held.hold.hasLeftWork = true;
  }
}
