import { fileOperation, type Outcome } from '../../../core/operation';
import { activeTaskIn } from '../../../goal/nearby';
import { topicAt } from '../../../goal/topics';
import type { ActiveTask } from '../../../protocol/task-review';
import { requireTaskNow } from '../standing';

export const activeTasks = fileOperation({
  summary: "the active task of each of an editor's folders",
  scope: 'reads files',
  parameters: {},
  prepare(workspace): Outcome<{ tasks: ActiveTask[] }> {
    const folders = new Set(workspace.choices.roots.flatMap((root) => activeTaskIn(workspace, root) ?? []));
    const tasks = [...folders].map((folder) => {
      const { statement, headline } = requireTaskNow(topicAt(workspace, folder)).review;
      return { topic: folder, statement, headline };
    });
    return { result: { tasks } };
  },
});
