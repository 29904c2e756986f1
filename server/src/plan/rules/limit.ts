import { arrayOf, objectOf, prettyJson, stringOf } from '../../base/json/values';
import { count } from '../../protocol/text';
import { roomIn } from '../context';
import { planRule } from '../file';
import { MOST_ITEMS, type Plan } from '../plan';
import { planRunner } from '../running';
import { MOST_STEPS } from '../steps';
import { MOST_STORED_BYTES, storedForm } from '../stored';
import { shapeViolations } from './shape';

function storedBytes({ document, stored }: Plan): number {
  // Storing adds indentation and a few keys, and never as much as this.
  if (stored || document.text.length < MOST_STORED_BYTES / 16) return Buffer.byteLength(document.source);
  const root = stringOf(objectOf(arrayOf(objectOf(document.value).work).at(-1)).key) ?? '';
  return Buffer.byteLength(
    prettyJson(storedForm(objectOf(document.value), 'plan-0001-00000000', root, new Date(0).toISOString())),
  );
}

export default planRule({
  code: 'plan/limit',
  severity: 'error',
  explanation:
    'A text or list is too long, the plan has more items than the policy allows or than are left of its total, or its stored form is over 256 KiB. With no policy the most is 25 items, or 100 once a task runs it. Text is measured before trimming, in UTF-16 units, so most emoji count as two.',
  kinds: ['plan'],
  *check({ analysis: { plan, context }, document, workspace, key, isForTask }) {
    yield* shapeViolations(plan, 'limits');
    if (plan.items.length <= MOST_ITEMS && storedBytes(plan) > MOST_STORED_BYTES) {
      yield {
        span: document.span([]),
        message: plan.stored
          ? 'This proposal is over 256 KiB, which makes the whole governor unreadable.'
          : 'Once stored, this plan would be over 256 KiB.',
      };
    }
    const isLong = !context.policy && plan.items.length > MOST_ITEMS;
    const room =
      isLong && (isForTask || planRunner().isRunning(workspace, key)) ? MOST_STEPS : roomIn(context);
    const extra = plan.items[Math.max(room, 0)];
    if (!extra) return;
    const { policy, governor } = context;
    const cause =
      policy && room < policy.perPlan
        ? `${governor?.itemsUsed ?? 0} of the ${policy.total} allowed in all are already used`
        : `the most is ${room}`;
    yield { span: extra.keySpan, message: `The plan has ${count(plan.items.length, 'item')}, but ${cause}.` };
  },
});
