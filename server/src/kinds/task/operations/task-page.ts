import type { Outcome } from '../../../core/operation';
import { evidenceFor } from '../../../goal/kind';
import { topicOperation } from '../../../goal/operation';
import type { Headline } from '../../../protocol/task-review';
import { taskReport } from '../report';
import { requireTaskNow } from '../review';

export const taskPage = topicOperation({
  summary: "what a task's page shows",
  scope: 'reads topic',
  parameters: {},

  /** `code` is the fingerprint that it is of. Accepting is refused once that has changed. */
  async prepare(topic): Promise<Outcome<{ headline: Headline; code: string | null }>> {
    const { goal, review } = requireTaskNow(topic);
    const evidence = evidenceFor(topic, goal);
    await evidence.load();

    const result = { headline: review.headline, code: evidence.fingerprint().value ?? null };
    return { result, screen: taskReport(topic, goal, review) };
  },
});
