import type { Outcome } from '../../../core/operation';
import { baseFor } from '../../../goal/draft';
import { refuseTwoDrafts, requireGoal } from '../../../goal/require';
import type { DimensionChoice } from '../../../protocol/results';
import { researchOperation } from '../operation';
import { requireCorpus } from '../require';

export const dimensions = researchOperation({
  summary: 'say what a reshape can start from: the edits already typed, or else a choice of dimensions',
  scope: 'reads topic',
  parameters: {},
  prepare(topic): Outcome<{ edited: boolean; choices: DimensionChoice[] }> {
    refuseTwoDrafts(topic);
    const goal = requireGoal(topic);
    const corpus = requireCorpus(topic, []);
    const declared = topic.config?.dimensions ?? new Map<string, string>();
    const choices = [...new Set([...goal.dimensions, ...declared.keys(), ...corpus.dimensions])].map(
      (id) => ({
        id,
        description: declared.get(id) ?? '',
        inGoal: goal.dimensions.includes(id),
        findings: corpus.tally(id).members,
      }),
    );
    return { result: { edited: baseFor(topic, goal) !== undefined, choices } };
  },
});
