import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { pendingBase } from './reshape-draft';
import { requireCorpus, requireCurrent, requireGoal } from './require';

/** What a reshape can start from: the edits already typed, or else a choice of dimensions. */
export function dimensions(topic: Topic): Outcome<'dimensions'> {
  const goal = requireGoal(topic);
  const corpus = requireCorpus(topic, []);
  const declared = topic.config?.dimensions ?? new Map<string, string>();
  const choices = [...new Set([...goal.dimensions, ...declared.keys(), ...corpus.dimensions])].map((id) => ({
    id,
    description: declared.get(id) ?? '',
    inGoal: goal.dimensions.includes(id),
    findings: corpus.tally(id).members,
  }));
  return {
    result: { edited: goal.id !== requireCurrent(topic) || pendingBase(topic, goal) !== undefined, choices },
    report: [],
  };
}
