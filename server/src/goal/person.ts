// Who is asking. For a task, anyone who is not shown to be a person is taken for an agent.
import type { GoalFolder } from './goal-folder';
import { kindOf } from './kind';
import { contentOf } from './versions';

export const WITHOUT_A_PERSON =
  'This is recorded as done without a person, and a strict review fails until one confirms it, in the editor or at a terminal.';

export function lacksPerson(
  topic: GoalFolder,
  goal = topic.saved ?? contentOf(topic, topic.lineage.current ?? ''),
): boolean {
  const { workspace } = topic;
  if (workspace.agent !== undefined) return true;
  return kindOf(topic, goal).needsPerson && !workspace.live && !workspace.hasPersonAtTerminal();
}
