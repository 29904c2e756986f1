// What can be wrong with the plan that a task's goal.json holds.
import { topicCommandFix } from '../../../core/rule';
import { goalRule } from '../../../goal/file';
import { faultInSteps } from '../../../plan/steps';
import { planOf } from './plan';
import { isEdited, savedPlanOf } from './plan-file';
import { wayOnFrom } from './reshaping';

export const invalidSteps = goalRule({
  code: 'task/steps',
  severity: 'error',
  explanation:
    "A task's steps repeat a key, depend on one that is not earlier, do not converge on one final outcome, or are more than 100.",
  kinds: ['goal'],
  *check({ goal, document }) {
    const plan = planOf(goal);
    const fault = plan && faultInSteps(plan.steps);
    if (fault) yield { span: document.keySpan(['plan']), message: `This plan cannot be run: ${fault}.` };
  },
});

export const planDiffers = goalRule({
  code: 'task/plan-file',
  severity: 'warning',
  explanation:
    "The file that a task's plan is read from has an edit that no version records, and the task is not met until one does. Or the file is gone, and the steps stand as goal.json has them.",
  fix: 'Reshape, which mints the edit as a new version.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(context) {
    const { goal, topic, document } = context;
    const saved = goal && topic && savedPlanOf(topic, goal);
    if (!goal || !saved) return;

    const span = document.span(['plan', 'file']);
    const file = planOf(goal)?.file;
    if (saved.fault) {
      yield {
        span,
        message: `${file} cannot be used: ${saved.fault}. The steps stand as they are here. ${wayOnFrom(saved)}`,
      };
      return;
    }
    if (!isEdited(goal, saved)) return;
    yield {
      span,
      message: `${file} has an edit of ${goal.id} that no version records. Reshape to make it a version, or undo it.`,
      fixes: topicCommandFix(context, 'Reshape Goal: make this edit a version', 'reshape'),
    };
  },
});
