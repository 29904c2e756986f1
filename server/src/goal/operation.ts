// An operation on one topic.
import type { Described, FileOperation, Outcome, Preparer } from '../core/operation';
import type { Parameters } from '../core/parameters';
import { TOPIC } from './common-parameters';
import type { GoalFolder } from './goal-folder';

/** For the scope that writes last. */
export interface LockedOutcome<Result> extends Outcome<Result> {
  /** The rest of the work, to do once the topic is locked and read afresh. */
  underLock?: (topic: GoalFolder) => Promise<Outcome<Result>>;
  /** The topic for `underLock`, where the operation is not itself on one. */
  topicToLock?: string;
}

export interface TopicOperation<
  P extends Parameters = Parameters,
  Result = unknown,
  Target = GoalFolder,
> extends Described<P> {
  /** Writing a topic queues, takes the lock, and reads it afresh. The user's state folder needs none of that. */
  scope: 'reads topic' | 'writes topic' | 'writes topic last' | 'writes state';

  prepare: Preparer<Target, P, Result>;
}

export type Operation = TopicOperation | FileOperation;

/** Its first argument is the topic. */
export function topicOperation<P extends Parameters, Result>(
  definition: TopicOperation<P, Result>,
): TopicOperation<P, Result> & { parameters: { topic: typeof TOPIC } } {
  return { ...definition, parameters: { topic: TOPIC, ...definition.parameters } };
}
