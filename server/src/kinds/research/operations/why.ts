import type { Outcome } from '../../../core/operation';
import { FINDING } from '../../../goal/common-parameters';
import type { Explanation } from '../../../protocol/results';
import { explain } from '../explain';
import { researchOperation } from '../operation';
import { ANYWHERE, requireCorpus, requireFindings } from '../require';
import type { Topic } from '../topic';

function prepare(topic: Topic, args: { finding: string }): Outcome<Explanation> {
  const corpus = requireCorpus(topic, []);
  const [{ finding, setAsideIn }] = requireFindings(topic, args.finding, ANYWHERE);
  const result = explain(topic, corpus, finding, setAsideIn);
  return {
    result,
    report: [
      result.title,
      result.id,
      `${result.dimension}; ${result.gathered_under ? `gathered under ${result.gathered_under}` : 'origin not recorded'}; ${result.freshness}`,
      '',
      ...result.versions.map(
        ({ version, current, member, reason }) =>
          `${member ? 'in ' : 'out'}  ${topic.lineage.label(version)}${current ? ', current' : ''}: ${reason}`,
      ),
    ],
  };
}

export const why = researchOperation({
  summary: 'show one finding across all versions',
  command: { name: 'why', example: 'my-topic finding-cost-tariffs.json' },
  editorCommand: 'why',
  scope: 'reads topic',
  parameters: { finding: FINDING },
  prepare,
});
