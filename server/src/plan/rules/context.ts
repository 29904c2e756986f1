import { planRule } from '../file';

export default planRule({
  code: 'plan/context',
  severity: 'warning',
  explanation:
    'The governor or replanning.json that this plan is judged against is missing or damaged. Templates, limits, the milestone and active work go unchecked, rather than being reported as errors one by one.',
  kinds: ['plan'],
  *check({ analysis: { context }, document }) {
    if (!context.damage) return;
    yield {
      span: document.span([]),
      message: `Only the plan's own shape and graph are checked, because ${context.damage}`,
      related: context.path === undefined ? [] : [{ key: context.path, message: 'The context' }],
    };
  },
});
