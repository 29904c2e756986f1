// The hint and the fix that several rules share, for a graph that may be written backwards.
import { rewrite, type Fix } from '../../core/rule';
import type { Analysis } from '../analysis';
import { reverseDependencies, writtenBackwards } from '../backwards';

/** What to add to a message, and to its fixes, where the graph may be written backwards. */
export function reversal(analysis: Analysis): { hint: string; fixes: Fix[] } {
  const backwards = writtenBackwards(analysis);
  if (!backwards) return { hint: '', fixes: [] };
  return {
    hint: ` The graph ${backwards.certain ? 'looks' : 'may be'} written backwards: "dependencies" lists what an item needs, not what follows it.`,
    fixes: [
      rewrite(
        `Reverse the dependencies, so that "${backwards.outcome.key}" is the final outcome`,
        analysis.plan.document,
        () => reverseDependencies(analysis),
      ),
    ],
  };
}
