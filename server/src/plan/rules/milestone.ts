import { remove, replace, set } from '../../base/json/edits';
import { isObject, numberOf, objectOf } from '../../base/json/values';
import { planRule } from '../file';
import { decidesNoWork } from '../plan';

export default planRule({
  code: 'plan/milestone',
  severity: 'error',
  explanation:
    "An apply plan has a milestone exactly when its governor has a mission. Its `sequence` is one more than the milestones completed, and may not pass the mission's `max_milestones`.",
  fix: 'Add or remove the milestone, or correct its sequence.',
  kinds: ['plan'],
  *check({ analysis: { plan, context, likeliest }, document }) {
    const { milestone, work } = objectOf(document.value);
    const { governor } = context;
    const workless = decidesNoWork(plan);
    if (isObject(milestone) && (workless || governor?.maxMilestones === null)) {
      const message = workless
        ? `A plan that decides "${plan.decision}" has no milestone.`
        : 'This governor has no mission, so its plans have no milestone.';
      yield {
        span: document.span(['milestone']),
        message,
        fixes: [{ title: 'Remove the milestone', edits: () => remove(document, ['milestone']) }],
      };
    }
    if (plan.decision !== 'apply' || !governor || governor.maxMilestones === null) return;
    const sequence = governor.milestonesCompleted + 1;
    const written = numberOf(objectOf(milestone).sequence);
    if (sequence > governor.maxMilestones) {
      yield {
        span: document.span(milestone ? ['milestone'] : ['decision']),
        message: `All ${governor.maxMilestones} of the mission's milestones are spent. Decide "complete" or "attention".`,
      };
    } else if (milestone === undefined) {
      const {
        title = 'Milestone',
        objective = title,
        acceptance,
      } = objectOf(Array.isArray(work) && likeliest ? work[likeliest.index] : {});
      const value = {
        sequence,
        title,
        objective,
        acceptance: Array.isArray(acceptance) && acceptance.length > 0 ? acceptance : [title],
      };
      const fixes = [
        { title: 'Add a milestone from the final outcome', edits: () => set(document, ['milestone'], value) },
      ];
      yield {
        span: document.span(['decision']),
        message: `This governor has a mission, so the plan needs a milestone with sequence ${sequence}.`,
        fixes,
      };
    } else if (written !== undefined && written !== sequence) {
      const span = document.span(['milestone', 'sequence']);
      yield {
        span,
        message: `The next milestone is number ${sequence}.`,
        fixes: [{ title: `Change to ${sequence}`, edits: () => replace(span, sequence) }],
      };
    }
  },
});
