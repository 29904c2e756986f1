import { didYouMean } from '../../base/json/suggest';
import { changeTo, rewrite } from '../../core/rule';
import { quote } from '../../protocol/text';
import { planRule } from '../file';
import { withoutDependencies } from '../repairs';

export default planRule({
  code: 'plan/unknown-dependency',
  severity: 'error',
  explanation:
    'A dependency is neither a key in the plan nor active work. Goalpost knows of active work only from a governor or from `--active`.',
  fix: 'Change it to the name that it resembles, remove it, or choose a governor.',
  kinds: ['plan'],
  *check({ analysis: { links, context, plan }, document, key }) {
    for (const {
      kind,
      from,
      to,
      suggestion,
      dependency: { name, span },
    } of links) {
      // With a damaged governor any name might be active work, and one message already says so.
      if (kind !== 'unknown' || (context.activeUnknown && !to)) continue;
      const help = context.governor
        ? ' It is not active work either.'
        : ' If it is active work, name its governor: Choose Governor in the editor, or --governor or --active on the command line.';
      yield {
        span,
        message: `No item has the key ${quote(name)}.${didYouMean(suggestion)}${suggestion !== undefined && context.governor ? '' : help}`,
        fixes: [
          ...changeTo(
            from.dependencies.flatMap((other) => (other.name === name ? [other.span] : [])),
            suggestion,
          ),
          rewrite(`Remove the dependency on ${quote(name)}`, document, () =>
            withoutDependencies(document, from, [name]),
          ),
          ...(plan.stored
            ? []
            : [{ title: 'Choose a governor', command: 'goalpost.chooseGovernor', args: { file: key } }]),
        ],
      };
    }
  },
});
