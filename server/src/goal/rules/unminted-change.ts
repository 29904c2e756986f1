import { changeTo, topicCommandFix } from '../../core/rule';
import { goalRule } from '../file';
import { goalState } from '../goal-state';
import { FINISH_THE_MERGE } from '../require';
import { contentOf, stateOfGoal } from '../versions';

export default goalRule({
  code: 'goal/unminted-change',
  severity: 'error',
  explanation:
    "goal.json is not the current version: it was edited in place, an earlier version's file was put back, its stamp names another version, or git is merging two versions of it. A run can only be shown to have met a goal that never moved, so the change must become a new version or be undone. While the edit is unsaved, this is only a note.",
  fix: 'Reshape, which mints the edit as a new version. Restore, which undoes it.',
  kinds: ['goal'],
  aboutRecords: true,
  assumesIntent: true,
  *check(context) {
    const { goal, topic, document } = context;
    const isMerging = topic && stateOfGoal(topic, goal) === 'merging';
    const state = isMerging ? 'merging' : topic && goalState(topic.lineage, goal);
    const current = topic?.lineage.current;
    if (!goal || !topic || !current || state === 'current' || state === 'restamped') return;
    const span = document.span(goal.declaredVersion ? ['version'] : []);
    const restore = topicCommandFix(context, `Restore ${current}`, 'restore', { ask: true });
    if (state === 'misstamped') {
      yield {
        span,
        message: goal.declaredVersion
          ? `This goal is ${current}, but its stamp says ${goal.declaredVersion}.`
          : `This goal is ${current}, but has no stamp, and the log has two branches that no merge joins.`,
        fixes: [...changeTo(span, goal.declaredVersion && current), ...restore],
      };
      return;
    }
    if (isMerging) {
      yield { span, message: FINISH_THE_MERGE, fixes: topicCommandFix(context, 'Finish the merge', 'merge') };
      return;
    }

    const what =
      state === 'returned'
        ? `This is the earlier version ${goal.id}, but ${current} is current and no return is recorded.`
        : `This is an edit of ${current} that no version records; its id is now ${goal.id}.`;
    const unheld = contentOf(topic, current)
      ? ''
      : ' That version has no snapshot, and was not found elsewhere.';
    const isOnlyTyped =
      context.workspace.files.unsaved(context.key) !== undefined && topic.saved?.id === current;
    yield {
      span,
      severity: isOnlyTyped ? 'info' : undefined,
      message: `${what} Reshape to make it a version, or restore to undo it.${unheld}`,
      fixes: [...topicCommandFix(context, 'Reshape Goal: make this edit a version', 'reshape'), ...restore],
    };
  },
});
