import { contentOf } from '../../workspace/membership';
import { onTopic, rule } from '../rule';

export default rule({
  code: 'goal/unminted-change',
  severity: 'error',
  explanation:
    "The goal was edited in place: its stamp is not its id, or it has no stamp and the topic's records name other versions. A run can only be shown to have met a goal that never moved, so the change must become a new version or be undone.",
  fix: 'Reshape, which mints the edit as a new version. Restore, which undoes it.',
  kinds: ['goal'],
  *check(subject) {
    const { goal, topic, document } = subject;
    const base = goal && topic?.lineage.baseOfDraft(goal);
    if (!goal || !topic || !base) return;
    const unheld = contentOf(topic, base)
      ? ''
      : ' That version has no snapshot, so both will look for it in git.';
    yield {
      span: document.span(goal.stamp ? ['version'] : []),
      message: `This is an edit of ${base} that no version records; its id is now ${goal.id}. Reshape to mint it, or restore to undo it.${unheld}`,
      fixes: [
        ...onTopic(subject, 'Reshape Goal: mint this edit', 'reshape'),
        ...onTopic(subject, `Restore ${topic.lineage.current ?? base}`, 'restore'),
      ],
    };
  },
});
