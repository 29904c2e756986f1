import { set } from '../../base/json/edits';
import { objectOf } from '../../base/json/values';
import { planRule } from '../file';
import { decidesNoWork } from '../plan';

export default planRule({
  code: 'plan/decision',
  severity: 'error',
  explanation:
    'The rest of the plan does not fit its `decision`. `apply` needs work. `complete` and `attention` need `"root": ""` and `"work": []`. `complete` is allowed only for a mission, and only when a milestone has just been reached.',
  fix: 'Set `root` to the empty string.',
  kinds: ['plan'],
  *check({ analysis: { plan, context }, document }) {
    const { decision, items } = plan;
    const { root, work } = objectOf(document.value);
    if (decision === 'apply' && Array.isArray(work) && items.length === 0) {
      yield { span: document.span(['work']), message: 'An apply plan needs at least one work item.' };
    }
    if (!decidesNoWork(plan)) return;
    if (items.length > 0) {
      yield {
        span: document.span(['work']),
        message: `A plan that decides "${decision}" has no work. Empty the list, or decide "apply".`,
      };
    }
    if (root !== '' && !plan.stored) {
      const span = document.span([root === undefined ? 'decision' : 'root']);
      yield {
        span,
        message: `A plan that decides "${decision}" needs "root": "".`,
        fixes: [{ title: 'Set "root" to ""', edits: () => set(document, ['root'], '') }],
      };
    }
    const { governor } = context;
    if (
      decision === 'complete' &&
      governor &&
      (governor.maxMilestones === null || governor.trigger !== 'milestone')
    ) {
      const cause =
        governor.maxMilestones === null
          ? 'this governor has no mission'
          : `this plan's trigger is "${governor.trigger}"`;
      yield {
        span: document.span(['decision']),
        message: `"complete" is only for a mission that has just reached a milestone, and ${cause}.`,
      };
    }
  },
});
