import { rewrite } from '../../core/rule';
import { quote } from '../../protocol/text';
import { isDeadEnd } from '../context';
import { planRule } from '../file';
import { withoutDependencies } from '../repairs';

export default planRule({
  code: 'plan/dead-dependency',
  severity: 'warning',
  explanation:
    'The item depends on work that is cancelled, or blocked with no retry left. Harnery approves the plan, and the item then waits until someone reopens that work.',
  fix: 'Remove the dependency.',
  kinds: ['plan'],
  *check(ruleContext) {
    const {
      analysis: { links, context },
      document,
    } = ruleContext;
    for (const {
      kind,
      from,
      dependency: { name, span },
    } of ruleContext.isApplied ? [] : links) {
      const work = kind === 'active' ? context.active.get(name) : undefined;
      if (work && isDeadEnd(work)) {
        yield {
          span,
          message: `${quote(name)} is ${work.state === 'blocked' ? 'blocked for good' : work.state}, so ${quote(from.key)} would never start.`,
          fixes: [
            rewrite(`Remove the dependency on ${quote(name)}`, document, () =>
              withoutDependencies(document, from, [name]),
            ),
          ],
        };
      }
    }
  },
});
