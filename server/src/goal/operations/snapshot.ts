import type { Outcome } from '../../core/operation';
import { requireMinted } from '../file';
import { topicOperation } from '../operation';
import { planSnapshot } from '../record-changes';

export const snapshot = topicOperation({
  summary: 'save a snapshot of the current version',
  command: { name: 'snapshot', example: 'my-topic' },
  editorCommand: 'saveSnapshot',
  scope: 'writes topic',
  parameters: {},
  prepare(topic): Outcome<{ version: string }> {
    const goal = requireMinted(topic);
    const changes = planSnapshot(topic, goal);
    const path = topic.paths.shown(topic.paths.snapshot(goal.id));
    return {
      result: { version: goal.id },
      summary: changes.length > 0 ? `Snapshot saved: ${path}` : `Already has a snapshot: ${goal.id}.`,
      changes,
    };
  },
});
