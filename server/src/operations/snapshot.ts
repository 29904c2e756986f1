import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { snapshotting } from './recording';
import { requireMinted } from './require';

export function snapshot(topic: Topic): Outcome<'snapshot'> {
  const goal = requireMinted(topic);
  const changes = snapshotting(topic, goal);
  const path = topic.paths.shown(topic.paths.snapshot(goal.id));
  return {
    result: { version: goal.id },
    report: [changes.length > 0 ? `Snapshot of ${goal.id}: ${path}` : `${goal.id} already has a snapshot.`],
    changes,
  };
}
