import type { Outcome } from '../../../core/operation';
import { baseFor } from '../../../goal/draft';
import { topicOperation } from '../../../goal/operation';
import { refuseTwoDrafts, requireGoal } from '../../../goal/require';
import type { DimensionChoice } from '../../../protocol/results';
import { isResearch } from '../claims';
import { requireCorpus } from '../require';
import { asTopic } from '../topic';

export const dimensions = topicOperation({
  summary: 'say what a reshape can start from: the edits already typed, or else a choice of dimensions',
  scope: 'reads topic',
  parameters: {},
  prepare(folder): Outcome<{ edited: boolean; choices: DimensionChoice[] }> {
    refuseTwoDrafts(folder);
    const goal = requireGoal(folder);
    const edited = baseFor(folder, goal) !== undefined;
    const topic = asTopic(folder);
    if (!topic || !isResearch(topic, goal)) return { result: { edited, choices: [] } };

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
    return { result: { edited, choices } };
  },
});
