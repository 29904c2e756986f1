import { isAbsolute } from 'node:path';
import { workTreeOf } from '../../../base/store/repository';
import { fileOperation, type Outcome } from '../../../core/operation';
import { aText, optional } from '../../../core/parameters';
import { activeTaskIn, loadActiveTaskIn } from '../../../goal/nearby';
import { topicAt } from '../../../goal/topics';
import { isDone } from '../../../protocol/steps';
import type { ActiveTask } from '../../../protocol/task-review';
import { requireTaskNow } from '../review';

export const activeTasks = fileOperation({
  summary: "the active task of each of an editor's folders",
  scope: 'reads files',
  parameters: { near: optional(aText('the file that has focus')) },

  /** `nearby` is that of the file's own repository or, where it is in none, all of them. */
  async prepare(
    workspace,
    { near },
  ): Promise<Outcome<{ tasks: ActiveTask[]; nearby: ActiveTask[]; is_in_repository: boolean }>> {
    const tasksIn = (places: readonly string[]): ActiveTask[] =>
      [...new Set(places.flatMap((place) => activeTaskIn(workspace, place) ?? []))].map((topic) => {
        const { statement, headline, steps } = requireTaskNow(topicAt(workspace, topic)).review;
        const progress = steps ? `${steps.filter(isDone).length}/${steps.length}` : undefined;
        return { topic, statement, headline, progress };
      });

    const tree = near !== undefined && isAbsolute(near) ? workTreeOf(workspace, near) : undefined;
    const places = [tree ?? [], workspace.choices.roots].flat();
    for (const place of places) await loadActiveTaskIn(workspace, place);
    const tasks = tasksIn(places);
    return {
      result: {
        tasks,
        nearby: tree === undefined ? tasks : tasksIn([tree]),
        is_in_repository: tree !== undefined,
      },
    };
  },
});
