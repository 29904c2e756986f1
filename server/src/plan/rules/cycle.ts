import { relatedHere, rewrite } from '../../core/rule';
import { listed, quote } from '../../protocol/text';
import { adjacency, type Analysis } from '../analysis';
import { components } from '../digraph';
import { planRule } from '../file';
import type { Link } from '../links';
import { MOST_ITEMS } from '../plan';
import { withoutDependencies } from '../repairs';

const MOST_SHOWN = 25;

/** The ways to leave these items with no cycle at all: one link where one will do, else each that points down the list. */
function cutsOf({ cyclicGroups, plan }: Analysis, cycle: Link[]): Link[][] {
  const group = cyclicGroups.find((links) => links.some((link) => link === cycle[0])) ?? [];
  const frees = (cut: Link): boolean => {
    const rest = group.filter((link) => link !== cut);
    const component = components(adjacency(plan, rest));
    return rest.every(({ from, to }) => component[from.index] !== component[to?.index ?? -1]);
  };
  const single = plan.items.length > MOST_ITEMS ? [] : cycle.filter(frees).map((link) => [link]);
  return single.length > 0 ? single : [group.filter(({ kind }) => kind !== 'earlier')];
}

export default planRule({
  code: 'plan/cycle',
  severity: 'error',
  explanation:
    'Items depend on each other in a circle, so none of them can start. Harnery reports this only as a bad dependency.',
  fix: 'Remove a dependency, or as many as it takes to leave no cycle among these items.',
  kinds: ['plan'],
  *check(context) {
    const { analysis, document } = context;
    for (const cycle of analysis.cycles) {
      const [first] = cycle;
      if (!first) continue;
      const shown = cycle.slice(0, MOST_SHOWN);
      const path = [
        ...shown.map(({ from }) => from.key),
        ...(cycle.length > shown.length ? ['…'] : []),
        first.from.key,
      ].join(' → ');
      yield {
        span: first.dependency.span,
        message: `${cycle.length === 1 ? 'This item depends on itself' : 'These items wait for each other'}: ${path}.`,
        related: shown
          .slice(1)
          .map(({ from, dependency }) =>
            relatedHere(context, dependency.span, `${from.key} needs ${dependency.name}`),
          ),
        fixes: cutsOf(analysis, cycle).map((cut) => {
          const words = cut.map(({ from, dependency }) => `${quote(from.key)} on ${quote(dependency.name)}`);
          return rewrite(
            `Remove the ${cut.length > 1 ? 'dependencies' : 'dependency'} of ${listed(words, 3)}`,
            document,
            () =>
              // An item's entries go together, since each removal moves the ones after it.
              [...new Set(cut.map(({ from }) => from))].reduce(
                (current, item) =>
                  withoutDependencies(
                    current,
                    item,
                    cut.filter(({ from }) => from === item).map(({ dependency }) => dependency.name),
                  ),
                document,
              ),
          );
        }),
      };
    }
  },
});
