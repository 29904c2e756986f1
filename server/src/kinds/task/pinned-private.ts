import { idIn, withContent } from '../../change/pinned';
import { isPinnedAsText } from '../../change/test-files';
import { goalRule } from '../../goal/file';
import { quote } from '../../protocol/text';
import { taskOf } from './task';

export default goalRule({
  code: 'task/pinned-private',
  severity: 'warning',
  explanation:
    "The task's pinned/ folder holds the whole text of a file that is not a test. That folder is meant to be committed, and the file may be private, as a .env is.",
  fix: 'Delete the file that the message names; the task can still be decided. If it held a secret and was pushed, change the secret.',
  kinds: ['goal'],
  aboutRecords: true,
  *check({ goal, topic, document }) {
    const task = taskOf(goal);
    if (!task || !topic) return;

    const records = [
      { ...task.baseline, files: task.baseline.uncommitted, at: ['baseline', 'uncommitted'] },
      ...task.accepted.map((each, place) => ({ ...each, at: ['tests', 'accepted', place, 'files'] })),
    ];
    for (const record of records.filter(({ pinned }) => pinned === undefined)) {
      for (const [path, entry] of withContent(record.files)) {
        const copy = topic.paths.pinned(idIn(entry));
        if (isPinnedAsText(task, record, path) || !topic.workspace.files.exists(copy)) continue;
        yield {
          span: document.keySpan([...record.at, path]),
          message: `${topic.paths.shown(copy)} holds the text of ${quote(path)}, which is not a test.`,
        };
      }
    }
  },
});
