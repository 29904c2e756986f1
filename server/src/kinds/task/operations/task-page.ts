import { topicOperation, type Outcome } from '../../../core/operation';
import { proofOf } from '../../../goal/proof/currency';
import { evidenceFor } from '../../../goal/proof/evidence-for';
import type { TaskPage } from '../../../protocol/task-review';
import { requireTaskNow } from '../standing';

const MOST_TARGETS = 200;

export const taskPage = topicOperation({
  summary: "what a task's page shows",
  scope: 'reads topic',
  parameters: {},
  async prepare(topic): Promise<Outcome<TaskPage>> {
    const { goal, review, top } = requireTaskNow(topic);
    const evidence = evidenceFor(topic, goal);
    await evidence.load();

    return {
      result: {
        ...review,
        targets: review.targets.slice(0, MOST_TARGETS),
        target_count: review.targets.length,
        top,
        code: evidence.fingerprint().value ?? null,
        receipt: proofOf(topic, goal.id),
      },
    };
  },
});
