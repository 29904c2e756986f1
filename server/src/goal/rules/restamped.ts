import { topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';
import { goalState } from '../goal-state';

export default goalRule({
  code: 'goal/restamped',
  severity: 'warning',
  explanation:
    "The goal was changed and given its new id in place, as the harness's repair does. The `revision` beside it belongs to the version that it replaced, so nothing says why this one was made.",
  fix: 'Reshape, which records why. Restore, which puts the replaced version back.',
  kinds: ['goal'],
  aboutRecords: true,
  *check(context) {
    const { goal, topic, document } = context;
    if (!topic || goalState(topic.lineage, goal) !== 'restamped') return;
    const replaced = topic.lineage.currentStep?.supersedes;
    yield {
      span: document.span(['version']),
      message: `This version replaced ${replaced} in place, and has no rationale of its own.`,
      fixes: [
        ...topicCommandFix(context, 'Record why', 'reshape'),
        ...topicCommandFix(context, `Restore ${replaced}`, 'restore', { ask: true }),
      ],
    };
  },
});
