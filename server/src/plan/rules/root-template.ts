import { changeTo } from '../../core/rule';
import { listed, quote } from '../../protocol/text';
import { templatesWhere } from '../context';
import { planRule } from '../file';
import { reversal } from './reversal';

export default planRule({
  code: 'plan/root-template',
  severity: 'error',
  explanation:
    'The final outcome uses a template that the policy does not mark `"root": true`. Being inferred as the root gives an item no authority that its template lacks.',
  fix: 'Use a root-capable template.',
  kinds: ['plan'],
  *check({ analysis, document }) {
    const { root, context } = analysis;
    if (root?.template === undefined || context.policy?.templates.get(root.template) !== false) return;
    const span = document.span(['work', root.index, 'template']);
    const capable = templatesWhere(context, true);
    const { hint, fixes } = reversal(analysis);
    yield {
      span,
      message: `"${root.key}" is the final outcome, but the template ${quote(root.template)} is not root-capable. Those that are: ${listed(capable) || 'none'}.${hint}`,
      fixes: [...fixes, ...capable.flatMap((template) => changeTo(span, template))],
    };
  },
});
