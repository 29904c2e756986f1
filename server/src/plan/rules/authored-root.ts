import { remove } from '../../base/json/edits';
import { planRule } from '../file';

export default planRule({
  code: 'plan/authored-root',
  severity: 'error',
  explanation:
    'An authored apply plan has a `root`. The root is the final outcome, not the foundation, and authors confused the two so often that it is now inferred. Even an empty one is refused.',
  fix: 'Remove it.',
  kinds: ['plan'],
  *check({ analysis: { plan, root }, document }) {
    if (plan.stored || plan.decision !== 'apply' || !document.node(['root'])) return;
    yield {
      span: document.keySpan(['root']),
      message: `Remove "root": the final outcome is inferred${root ? `, and here it is "${root.key}"` : ''}.`,
      fixes: [{ title: 'Remove "root"', edits: () => remove(document, ['root']) }],
    };
  },
});
