// An operation on a topic's findings.
import type { Parameters } from '../../core/parameters';
import { topicOperation, type TopicOperation } from '../../goal/operation';
import { Refusal } from '../../protocol/refusal';
import { asTopic, type Topic } from './topic';

/** A task has no findings, and is refused. */
export function researchOperation<P extends Parameters, Result>(
  definition: TopicOperation<P, Result, Topic>,
): ReturnType<typeof topicOperation<P, Result>> {
  return topicOperation({
    ...definition,
    prepare(folder, args, controls) {
      const topic = asTopic(folder);
      if (topic) return definition.prepare(topic, args, controls);
      throw new Refusal(
        `${folder.name} is a task, and this command is not for tasks. \`goalpost status\` says what is left.`,
      );
    },
  });
}
