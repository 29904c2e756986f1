import type { ArgumentsOf } from '../shared/operations';
import { explain } from '../workspace/explain';
import type { Topic } from '../workspace/topic';
import type { Outcome } from './operation';
import { requireCorpus, requireFinding } from './require';

export function why(topic: Topic, args: ArgumentsOf<'why'>): Outcome<'why'> {
  const corpus = requireCorpus(topic, []);
  const { finding, shelf } = topic.locate(args.finding) ?? {
    finding: requireFinding(topic, args.finding),
    shelf: undefined,
  };
  const result = explain(topic, corpus, finding, shelf);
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
