import { objectOf, stringOf } from '../../base/json/values';
import { changeTo } from '../../core/rule';
import { quote } from '../../protocol/text';
import { rootKey } from '../analysis';
import { planRule } from '../file';

export default planRule({
  code: 'plan/root-mismatch',
  severity: 'warning',
  explanation:
    'The stored `root` is not the final outcome. Approval infers the root again and ignores this value, so it only misleads the reader.',
  fix: 'Correct it.',
  kinds: ['plan'],
  *check({ analysis, document }) {
    const stored = stringOf(objectOf(document.value).root);
    const inferred = rootKey(analysis);
    if (!analysis.plan.stored || stored === undefined || inferred === null || stored === inferred) return;
    // These are errors, which the schema's rule reports.
    if (inferred === '' || stored.length > 32) return;
    const span = document.span(['root']);
    yield {
      span,
      message: `The stored root is ${quote(stored)}, but approval will infer ${quote(inferred)}.`,
      fixes: changeTo(span, inferred),
    };
  },
});
